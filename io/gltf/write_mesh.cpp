#include "io/gltf/write_mesh.h"

#include <algorithm>

#include "core/base/image.h"
#include "io/gltf/accessors.h"
#include "io/gltf/constants.h"
#include "io/gltf/read_mesh.h"
#include "io/gltf/write_extensions.h"

namespace clothbake::gltf {
namespace {

/// Copies an attribute's bytes as they are, with each element padded to a multiple of four.
std::size_t copy_attribute(const Document& source, int accessor, Builder& builder) {
  const Bytes elements = read_elements(source, accessor);
  const std::size_t size = element_size(at(source.model.accessors, accessor));
  const std::size_t stride = (size + 3) / 4 * 4;
  Bytes padded(elements.size() / size * stride, '\0');
  for (std::size_t i = 0; i < elements.size() / size; ++i) {
    elements.copy(&padded[i * stride], size, i * size);
  }
  Json copy;
  copy_members(at(source.json["accessors"], accessor),
               {"componentType", "count", "extras", "name", "normalized", "type"}, copy);
  return builder.add_accessor(copy, padded, {{"byteStride", stride}, {"target", kVertexData}});
}

/// Strips and fans become plain triangles; points and lines stay as they are.
void write_topology(const Document& source, const tinygltf::Primitive& original, const Mesh& mesh,
                    const Primitive& primitive, bool mirrored, Builder& builder, Json& json) {
  std::vector<Index> indices;
  if (original.mode < TINYGLTF_MODE_TRIANGLES) {
    json["mode"] = original.mode;
    if (original.indices < 0) return;
    indices = read_indices(source, original.indices);
  }
  for (Triangle triangle : triangles_of(mesh, primitive)) {
    if (mirrored) std::swap(triangle[1], triangle[2]);
    for (const Index corner : triangle) indices.push_back(corner - primitive.first_vertex);
  }
  if (indices.empty()) indices.assign(6, 0);  // An accessor may not be empty; these draw nothing.
  json["indices"] = builder.add_indices(indices);
}

std::size_t add_tangents(std::span<const Vec3> directions, std::span<const float> signs,
                         bool mirrored, Assembler& out) {
  std::vector<Vec4> tangents;
  for (const Vec3& tangent : directions) {
    tangents.emplace_back(tangent, signs[tangents.size()] * (mirrored ? -1.0F : 1.0F));
  }
  return out.add_accessor(describe(kFloat, "VEC4", tangents.size()), bytes_of(tangents),
                          {{"target", kVertexData}});
}

}  // namespace

std::size_t add_painted(const Attribute& attribute, const Primitive& primitive, Assembler& out) {
  const std::size_t channels = attribute.channels;
  const std::span<const float> own =
      std::span(attribute.values)
          .subspan(primitive.first_vertex * channels, primitive.vertex_count * channels);
  std::vector<float> values(own.begin(), own.end());
  for (std::size_t i = 0; attribute.is_srgb && i < values.size(); ++i) {
    values[i] = std::clamp(values[i], 0.0F, 1.0F);
    if (i % channels < 3) values[i] = std::min(from_srgb(values[i]), 1.0F);
  }
  return out.add_floats(values, channels);
}

Json add_shape(const Mesh& mesh, const Primitive& primitive, const Shape& shape, bool mirrored,
               Assembler& out) {
  Json attributes{{"POSITION", out.add_vectors(vertices_of(shape.positions, primitive), true)}};
  if (primitive.has_normals) {
    attributes["NORMAL"] = out.add_vectors(vertices_of(shape.normals, primitive), false);
  }
  if (primitive.has_tangents) {
    attributes["TANGENT"] = add_tangents(vertices_of(shape.tangents, primitive),
                                         vertices_of(mesh.tangent_signs, primitive), mirrored, out);
  }
  return attributes;
}

MorphMesh::MorphMesh(const Document& source, const Scene& scene, const BakedMesh& first,
                     Builder& builder)
    : base_(first.shape) {
  const auto mesh_index = static_cast<std::size_t>(source.model.nodes[first.node].mesh);
  const Mesh& mesh = mesh_of(scene, first.node);
  const Json& mesh_json = source.json["meshes"][mesh_index];
  copy_members(mesh_json, {"name", "extras"}, json_);
  copy_portable_extensions(mesh_json, json_);
  for (std::size_t index = 0; index < mesh.primitives.size(); ++index) {
    const Primitive& primitive = mesh.primitives[index];
    if (primitive.vertex_count == 0) continue;
    primitives_.push_back(primitive);
    const tinygltf::Primitive& original = source.model.meshes[mesh_index].primitives[index];
    Json& json = json_["primitives"].emplace_back();
    copy_members(mesh_json["primitives"][index], {"material", "extras"}, json);
    copy_portable_extensions(mesh_json["primitives"][index], json);
    write_topology(source, original, mesh, primitive, first.mirrored, builder, json);

    Json& attributes = json["attributes"] =
        add_shape(mesh, primitive, base_, first.mirrored, builder);
    for (const auto& [name, accessor] : original.attributes) {
      if (is_deformation_attribute(name)) continue;
      if (at(source.model.accessors, accessor).count == primitive.vertex_count) {
        attributes[name] = copy_attribute(source, accessor, builder);
      } else if (const Attribute& refined = *find_attribute(mesh, name); refined.channels <= 4) {
        attributes[name] = add_painted(refined, primitive, builder);
      }
    }
  }
}

void MorphMesh::add_target(const Shape& shape, Builder& builder) {
  for (std::size_t index = 0; index < primitives_.size(); ++index) {
    const Primitive& primitive = primitives_[index];
    const auto add = [&](const std::vector<Vec3> Shape::*list) {
      return add_offsets(vertices_of(base_.*list, primitive), vertices_of(shape.*list, primitive),
                         list == &Shape::positions, builder);
    };
    Json& target = json_["primitives"][index]["targets"].emplace_back();
    target["POSITION"] = add(&Shape::positions);
    if (primitive.has_normals) target["NORMAL"] = add(&Shape::normals);
    if (primitive.has_tangents) target["TANGENT"] = add(&Shape::tangents);
  }
}

std::size_t MorphMesh::add_offsets(std::span<const Vec3> from, std::span<const Vec3> to,
                                   bool with_bounds, Builder& builder) {
  offsets_.resize(from.size());
  std::ranges::transform(to, from, offsets_.begin(), std::minus());
  if (!std::ranges::equal(from, to)) return builder.add_vectors(offsets_, with_bounds);
  const auto [zero, is_new] = zeros_.try_emplace(from.size());
  if (is_new) zero->second = builder.add_vectors(offsets_, true);
  return zero->second;
}

}  // namespace clothbake::gltf
