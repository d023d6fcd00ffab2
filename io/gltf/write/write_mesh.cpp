#include "io/gltf/write/write_mesh.h"

#include <algorithm>

#include "core/base/image.h"
#include "io/gltf/accessors.h"
#include "io/gltf/compression.h"
#include "io/gltf/constants.h"
#include "io/gltf/read/read_mesh.h"
#include "io/gltf/write/write_extensions.h"

namespace clothbake::gltf {
namespace {

/// Returns the mesh vertex that is written at index `place` of the primitive.
std::size_t vertex_at(std::span<const Index> order, const Primitive& primitive, std::size_t place) {
  return order.empty() ? primitive.first_vertex + place : order[primitive.first_vertex + place];
}

/// Without an extension, UVs are floats or unsigned, normalised integers.
bool is_plain_uv(const tinygltf::Accessor& accessor) {
  const int type = accessor.componentType;
  return type == kFloat ||
         ((type == kUnsignedByte || type == kUnsignedShort) && accessor.normalized);
}

/// Copies an attribute's bytes as they are, with each element padded to a multiple of four.
std::size_t copy_attribute(const Document& source, int accessor, const Primitive& primitive,
                           std::span<const Index> order, Assembler& out) {
  const Bytes elements = read_elements(source, accessor);
  const std::size_t size = element_size(at(source.model.accessors, accessor));
  const std::size_t stride = (size + 3) / 4 * 4;
  Bytes padded(primitive.vertex_count * stride, '\0');
  for (std::size_t i = 0; i < primitive.vertex_count; ++i) {
    elements.copy(&padded[i * stride], size,
                  (vertex_at(order, primitive, i) - primitive.first_vertex) * size);
  }
  Json copy;
  copy_members(at(source.json["accessors"], accessor),
               {"componentType", "count", "extras", "name", "normalized", "type"}, copy);
  return out.add_accessor(copy, padded, {{"byteStride", stride}, {"target", kVertexData}});
}

/// Strips and fans become plain triangles; points and lines stay as they are.
void write_topology(const Document& source, const tinygltf::Primitive& original,
                    std::span<const Triangle> triangles, const Primitive& primitive, bool mirrored,
                    Assembler& out, Json& json) {
  std::vector<Index> indices;
  const bool are_triangles = original.mode >= TINYGLTF_MODE_TRIANGLES;
  if (!are_triangles) {
    json["mode"] = original.mode;
    if (original.indices < 0) return;
    indices = read_indices(source, original.indices);
  }
  for (Triangle triangle : triangles.subspan(primitive.first_triangle, primitive.triangle_count)) {
    if (mirrored) std::swap(triangle[1], triangle[2]);
    for (const Index corner : triangle) indices.push_back(corner - primitive.first_vertex);
  }
  if (indices.empty()) indices.assign(6, 0);  // An accessor may not be empty; these draw nothing.
  json["indices"] = out.add_indices(indices, are_triangles);
}

Json copy_attributes(const ExportContext& context, const tinygltf::Primitive& original,
                     const Mesh& mesh, const Primitive& primitive, std::span<const Index> order,
                     Assembler& out) {
  const Document& source = *context.source.document;
  Json attributes = Json::object();
  for (const auto& [name, accessor] : original.attributes) {
    if (!is_deformation_attribute(name)) attributes[name] = name;
  }
  drop_attributes(mesh, context.dropped_attributes, attributes);
  Json copies = Json::object();
  for (const auto& [new_name, name] : attributes.get<std::map<std::string, std::string>>()) {
    const int index = original.attributes.at(name);
    const tinygltf::Accessor& accessor = at(source.model.accessors, index);
    if (accessor.count == primitive.vertex_count) {
      copies[new_name] = copy_attribute(source, index, primitive, order, out);
      if (name.starts_with("TEXCOORD_") && !is_plain_uv(accessor)) out.require(kQuantization);
    } else if (const Attribute& refined = *find_attribute(mesh, name); refined.channels <= 4) {
      copies[new_name] = add_painted(refined, primitive, order, out);
    }
  }
  return copies;
}

}  // namespace

std::size_t add_painted(const Attribute& attribute, const Primitive& primitive,
                        std::span<const Index> order, Assembler& out) {
  const std::size_t channels = attribute.channels;
  std::vector<float> values(primitive.vertex_count * channels);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] =
        attribute.values[vertex_at(order, primitive, i / channels) * channels + i % channels];
    if (!attribute.is_srgb) continue;
    values[i] = std::clamp(values[i], 0.0F, 1.0F);
    if (i % channels < 3) values[i] = std::min(from_srgb(values[i]), 1.0F);
  }
  return out.add_floats(values, channels);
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

void drop_attributes(const Mesh& mesh, std::span<const std::string> names, Json& attributes) {
  const auto is_dropped = [&](const std::string& key) {
    const Attribute* own = find_attribute(mesh, key);
    return own != nullptr && std::ranges::any_of(names, [&](const std::string& name) {
             return name == own->name || name == own->alias;
           });
  };
  Json kept = Json::object();
  for (const auto& each : attributes.items()) {
    std::string key = each.key();
    if (is_dropped(key)) continue;
    constexpr std::string_view kColour = "COLOR_";
    if (const auto set = key.starts_with(kColour)
                             ? parse_number<std::uint8_t>(key.substr(kColour.size()))
                             : std::nullopt) {
      int earlier = 0;
      for (int i = 0; i < *set; ++i) earlier += is_dropped(fmt::format("{}{}", kColour, i)) ? 0 : 1;
      key = fmt::format("{}{}", kColour, earlier);
    }
    kept[key] = each.value();
  }
  attributes = std::move(kept);
}

StillParts::StillParts(const ExportContext& context, Index node, bool mirrored, Assembler& out)
    : mirrored_(mirrored) {
  const Document& source = *context.source.document;
  const auto mesh_index = static_cast<std::size_t>(source.model.nodes[node].mesh);
  const Mesh& mesh = mesh_of(context.scene, node);
  std::vector<Triangle> reordered;
  if (out.compresses()) order_ = compressible_order(mesh, reordered);
  for (std::size_t i = 0; i < mesh.tangent_signs.size(); ++i) {
    tangent_signs_.push_back(mesh.tangent_signs[vertex_at(order_, {}, i)]);
  }

  const Json& mesh_json = source.json["meshes"][mesh_index];
  copy_members(mesh_json, {"name", "extras"}, json_);
  if (member(json_, "extras").is_object()) json_["extras"].erase("targetNames");
  copy_portable_extensions(mesh_json, json_);
  for (std::size_t index = 0; index < mesh.primitives.size(); ++index) {
    const Primitive& primitive = mesh.primitives[index];
    Json& json = json_["primitives"][index];
    if (primitive.vertex_count == 0) continue;
    const tinygltf::Primitive& original = source.model.meshes[mesh_index].primitives[index];
    copy_members(mesh_json["primitives"][index], {"material", "extras"}, json);
    copy_portable_extensions(mesh_json["primitives"][index], json);
    write_topology(source, original, order_.empty() ? mesh.triangles : reordered, primitive,
                   mirrored, out, json);
    json["attributes"] = copy_attributes(context, original, mesh, primitive, order_, out);
  }
}

Json StillParts::with_shape(std::span<const Segment> segments, std::span<const Vec3> row,
                            float unit, Assembler& out) const {
  Json json = json_;
  for (const Segment& segment : segments) {
    Row vectors(&row[segment.first], &row[segment.first] + segment.count);
    for (Vec3& vector : vectors) {
      if (unit > 0 && !is_direction(segment)) vector /= unit;
    }
    json["primitives"][segment.primitive]["attributes"]
        [kQuantityNames[static_cast<std::size_t>(segment.quantity)]] =
            segment.quantity == Quantity::kTangent
                ? add_tangents(vectors, std::span(tangent_signs_).subspan(segment.first_vertex),
                               mirrored_, out)
                : out.add_vectors(vectors, !is_direction(segment));
  }
  return json;
}

void drop_empty(Json& mesh) {
  std::erase_if(mesh["primitives"].get_ref<Json::array_t&>(), [](const Json& primitive) {
    return !member(primitive, "attributes").contains("POSITION");
  });
}

}  // namespace clothbake::gltf
