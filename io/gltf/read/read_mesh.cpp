#include "io/gltf/read/read_mesh.h"

#include <algorithm>
#include <numeric>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/geometry/surface.h"
#include "io/gltf/accessors.h"
#include "io/gltf/constants.h"
#include "io/gltf/read/texture_references.h"

namespace clothbake::gltf {
namespace {

using Attributes = std::map<std::string, int>;

std::size_t influence_sets(const Attributes& attributes) {
  std::size_t sets = 0;
  while (attributes.contains(fmt::format("JOINTS_{}", sets)) ||
         attributes.contains(fmt::format("WEIGHTS_{}", sets))) {
    ++sets;
  }
  return sets;
}

std::vector<Triangle> to_triangles(std::span<const Index> indices, int mode) {
  std::vector<Triangle> triangles;
  for (std::size_t i = 0; i + 2 < indices.size(); i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
      triangles.push_back({indices[i], indices[i + 1], indices[i + 2]});
    } else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
      triangles.push_back({indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
    } else if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
      triangles.push_back({indices[i + 1], indices[i + 2], indices[0]});
    }
  }
  return triangles;
}

/// Reads one primitive into its range of a mesh's arrays. An array is allocated when first needed.
class PrimitiveReader {
 public:
  PrimitiveReader(const Document& document, const tinygltf::Primitive& source, std::size_t index,
                  Mesh& mesh)
      : document_(document),
        source_(source),
        index_(index),
        primitive_(mesh.primitives[index]),
        mesh_(mesh) {}

  void read() {
    check_counts(source_.attributes);
    for (const Attributes& target : source_.targets) check_counts(target);
    read_vectors(source_.attributes, "POSITION", mesh_.shape.positions);
    read_triangles();
    if (primitive_.has_normals) read_normals();
    if (primitive_.has_tangents) read_tangents();
    read_influences();
    for (std::size_t i = 0; i < source_.targets.size(); ++i) {
      Shape& target = mesh_.morph_targets[i];
      read_vectors(source_.targets[i], "POSITION", target.positions);
      if (primitive_.has_normals) read_vectors(source_.targets[i], "NORMAL", target.normals);
      if (primitive_.has_tangents) read_vectors(source_.targets[i], "TANGENT", target.tangents);
    }
    for (const auto& [name, accessor] : source_.attributes) {
      if (!is_deformation_attribute(name)) read_attribute(name, accessor);
    }
  }

 private:
  template <class Value>
  std::span<Value> own(std::vector<Value>& list) const {
    list.resize(vertex_count(mesh_));
    return vertices_of(list, primitive_);
  }

  void check_counts(const Attributes& attributes) const {
    for (const auto& [name, accessor] : attributes) {
      const std::size_t count = at(document_.model.accessors, accessor).count;
      if (count == primitive_.vertex_count) continue;
      fail(Fault::kInput,
           "{} (accessors[{}]) has {} elements for {} vertices; export the file again",
           in_quotes(name), accessor, count, primitive_.vertex_count);
    }
  }

  [[nodiscard]] std::vector<float> floats(const Attributes& attributes, const std::string& name,
                                          std::size_t channels) const {
    const auto found = attributes.find(name);
    if (found == attributes.end()) {
      fail(Fault::kInput, "{} is missing; export the file again", name);
    }
    const bool is_direction = name == "NORMAL" || name == "TANGENT";
    std::vector<float> numbers = within(name, [&] {
      return read_floats(document_, found->second, channels,
                         is_direction ? NonFinite::kKeep : NonFinite::kRefuse);
    });
    std::ranges::replace_if(
        numbers, [](float each) { return !std::isfinite(each); }, 0.0F);
    return numbers;
  }

  void read_vectors(const Attributes& attributes, const std::string& name,
                    std::vector<Vec3>& list) const {
    if (!attributes.contains(name)) return;
    const std::vector<float> numbers = floats(attributes, name, 3);
    const std::span<Vec3> vectors = own(list);
    for (std::size_t i = 0; i < vectors.size(); ++i) {
      vectors[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
    }
  }

  void read_triangles() {
    if (source_.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
      fail(Fault::kInput, "its mode {} is unknown; export the file again", source_.mode);
    }
    std::vector<Index> indices(primitive_.vertex_count);
    std::iota(indices.begin(), indices.end(), 0);
    if (source_.indices >= 0) indices = read_indices(document_, source_.indices);
    for (Index& index : indices) {
      if (index >= primitive_.vertex_count) {
        fail(Fault::kInput,
             "index {} in accessors[{}] is past its {} vertices; export the file again", index,
             source_.indices, primitive_.vertex_count);
      }
      index += primitive_.first_vertex;
    }
    const std::vector<Triangle> triangles = to_triangles(indices, source_.mode);
    primitive_.first_triangle = static_cast<Index>(mesh_.triangles.size());
    primitive_.triangle_count = static_cast<Index>(triangles.size());
    mesh_.triangles.insert(mesh_.triangles.end(), triangles.begin(), triangles.end());
  }

  void read_normals() {
    read_vectors(source_.attributes, "NORMAL", mesh_.shape.normals);
    const std::span<Vec3> normals = own(mesh_.shape.normals);
    std::vector<Vec3> from_faces;
    for (std::size_t i = 0; i < normals.size(); ++i) {
      normals[i] = unit_or(normals[i], Vec3(0));
      if (normals[i] != Vec3(0)) continue;
      if (from_faces.empty()) {
        from_faces = point_normals(mesh_.shape.positions, triangles_of(mesh_, primitive_));
      }
      normals[i] = own(from_faces)[i];
    }
  }

  void read_tangents() {
    const std::vector<float> numbers = floats(source_.attributes, "TANGENT", 4);
    const std::span<const Vec3> normals = own(mesh_.shape.normals);
    const std::span<Vec3> tangents = own(mesh_.shape.tangents);
    const std::span<float> signs = own(mesh_.tangent_signs);
    for (std::size_t i = 0; i < tangents.size(); ++i) {
      tangents[i] = unit_or({numbers[4 * i], numbers[4 * i + 1], numbers[4 * i + 2]},
                            any_tangent(normals[i]));
      signs[i] = numbers[4 * i + 3] < 0 ? -1.0F : 1.0F;
    }
  }

  [[nodiscard]] std::span<Influence> influences(std::size_t vertex) const {
    const std::size_t count = mesh_.influences_per_vertex;
    return std::span(mesh_.influences).subspan((primitive_.first_vertex + vertex) * count, count);
  }

  void read_influences() {
    const std::size_t sets = influence_sets(source_.attributes);
    for (std::size_t set = 0; set < sets; ++set) {
      const auto joints =
          floats(source_.attributes, fmt::format("JOINTS_{}", set), kInfluencesPerSet);
      const auto weights =
          floats(source_.attributes, fmt::format("WEIGHTS_{}", set), kInfluencesPerSet);
      for (std::size_t i = 0; i < joints.size(); ++i) {
        // A joint that no skin can have is refused later, and only if it carries weight.
        const Index joint =
            joints[i] >= 0 && joints[i] < 1e9F ? static_cast<Index>(joints[i]) : kNoIndex;
        influences(i / kInfluencesPerSet)[set * kInfluencesPerSet + i % kInfluencesPerSet] = {
            joint, std::max(weights[i], 0.0F)};
      }
    }
    for (std::size_t vertex = 0; sets > 0 && vertex < primitive_.vertex_count; ++vertex) {
      double sum = 0.0;
      for (const Influence& each : influences(vertex)) sum += each.weight;
      if (sum == 0) sum = influences(vertex)[0].weight = 1.0F;  // As three.js does.
      for (Influence& each : influences(vertex)) {
        each.weight = static_cast<float>(each.weight / sum);
      }
    }
  }

  void read_attribute(const std::string& name, int accessor) {
    const std::size_t channels = channel_count(at(document_.model.accessors, accessor));
    Attribute& attribute = *std::ranges::find(mesh_.attributes, name, &Attribute::name);
    const std::vector<float> numbers = read_floats(document_, accessor, channels, NonFinite::kKeep);
    attribute.in_primitive[index_] = true;
    for (std::size_t vertex = 0; vertex < primitive_.vertex_count; ++vertex) {
      float* const values =
          &attribute.values[(primitive_.first_vertex + vertex) * attribute.channels];
      std::copy_n(&numbers[vertex * channels], channels, values);
      if (channels == 3 && attribute.channels == 4) values[3] = 1.0F;  // A colour with no alpha.
    }
  }

  const Document& document_;
  const tinygltf::Primitive& source_;
  std::size_t index_;
  Primitive& primitive_;
  Mesh& mesh_;
};

std::string material_name(const Document& document, int material) {
  if (material < 0) return "";
  const std::string name = at(document.json["materials"], material).value("name", "");
  return name.empty() ? fmt::format("material_{}", material) : name;
}

void list_attributes(const Document& document, const Attributes& attributes, Mesh& mesh) {
  for (const auto& [name, accessor] : attributes) {
    if (is_deformation_attribute(name)) continue;
    auto attribute = std::ranges::find(mesh.attributes, name, &Attribute::name);
    if (attribute == mesh.attributes.end()) {
      attribute = mesh.attributes.insert(attribute, {.name = name});
    }
    attribute->channels =
        std::max(attribute->channels, channel_count(at(document.model.accessors, accessor)));
  }
}

/// Returns a mesh with room for all of the source's primitives.
Mesh lay_out(const Document& document, const tinygltf::Mesh& source) {
  Mesh mesh;
  std::size_t vertices = 0;
  for (const tinygltf::Primitive& primitive : source.primitives) {
    const Attributes& attributes = primitive.attributes;
    const auto positions = attributes.find("POSITION");
    const std::size_t count =
        positions == attributes.end() ? 0 : at(document.model.accessors, positions->second).count;
    mesh.primitives.push_back(
        {.first_vertex = static_cast<Index>(vertices),
         .vertex_count = static_cast<Index>(count),
         .material = material_name(document, primitive.material),
         .has_normals = attributes.contains("NORMAL"),
         .has_tangents = attributes.contains("NORMAL") && attributes.contains("TANGENT"),
         .uv_transforms = uv_transforms_of(document, primitive)});
    vertices += count;
    mesh.influences_per_vertex =
        std::max(mesh.influences_per_vertex, kInfluencesPerSet * influence_sets(attributes));
    mesh.morph_targets.resize(std::max(mesh.morph_targets.size(), primitive.targets.size()));
    list_attributes(document, attributes, mesh);
  }
  mesh.shape.positions.resize(vertices);
  mesh.influences.resize(vertices * mesh.influences_per_vertex);
  for (Attribute& attribute : mesh.attributes) {
    attribute.values.resize(vertices * attribute.channels);
    attribute.in_primitive.resize(mesh.primitives.size());
  }
  return mesh;
}

}  // namespace

Mesh read_mesh(const Document& document, const tinygltf::Mesh& source) {
  Mesh mesh = lay_out(document, source);
  for (std::size_t index = 0; index < source.primitives.size(); ++index) {
    if (mesh.primitives[index].vertex_count == 0) continue;
    within(fmt::format("primitive {}", index),
           [&] { PrimitiveReader(document, source.primitives[index], index, mesh).read(); });
  }
  const tinygltf::Value names =
      source.extras.IsObject() ? source.extras.Get("targetNames") : tinygltf::Value();
  if (names.ArrayLen() == mesh.morph_targets.size()) {
    for (const tinygltf::Value& name : names.Get<tinygltf::Value::Array>()) {
      mesh.morph_names.push_back(name.Get<std::string>());
    }
  }
  return mesh;
}

bool is_deformation_attribute(std::string_view name) {
  return name == "POSITION" || name == "NORMAL" || name == "TANGENT" ||
         name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_");
}

}  // namespace clothbake::gltf
