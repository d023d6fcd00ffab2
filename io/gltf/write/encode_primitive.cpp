#include "io/gltf/write/encode_primitive.h"

#include "io/gltf/constants.h"
#include "io/gltf/document.h"
#include "io/gltf/write/write_mesh.h"

namespace clothbake::gltf {
namespace {

Json add_shape(const Mesh& mesh, const Primitive& primitive, Assembler& out) {
  const Shape& shape = mesh.shape;
  Json attributes{{"POSITION", out.add_vectors(vertices_of(shape.positions, primitive), true)}};
  if (primitive.has_normals) {
    attributes["NORMAL"] = out.add_vectors(vertices_of(shape.normals, primitive), false);
  }
  if (primitive.has_tangents) {
    attributes["TANGENT"] = add_tangents(vertices_of(shape.tangents, primitive),
                                         vertices_of(mesh.tangent_signs, primitive), false, out);
  }
  return attributes;
}

}  // namespace

void add_influences(const Mesh& mesh, const Primitive& primitive,
                    const std::function<std::uint16_t()>& spare_joint, Assembler& out,
                    Json& attributes) {
  for (std::size_t set = 0;
       set * kInfluencesPerSet < std::max<std::size_t>(mesh.influences_per_vertex, 1); ++set) {
    std::vector<std::uint16_t> joints(primitive.vertex_count * kInfluencesPerSet, 0);
    std::vector<float> weights(joints.size(), 0.0F);
    std::vector<Influence> own;  // Heaviest first, since many players read only the first set.
    for (std::size_t i = 0; i < joints.size(); ++i) {
      if (i % kInfluencesPerSet == 0) {
        own = heaviest_first(influences_of(mesh, primitive.first_vertex + i / kInfluencesPerSet));
      }
      const std::size_t place = set * kInfluencesPerSet + i % kInfluencesPerSet;
      if (place < own.size() && own[place].weight > 0) {
        joints[i] = static_cast<std::uint16_t>(own[place].joint);
        weights[i] = own[place].weight;
      } else if (place == 0 &&
                 std::ranges::none_of(own, [](const Influence& each) { return each.weight > 0; })) {
        joints[i] = spare_joint();
        weights[i] = 1.0F;
      }
    }
    attributes[fmt::format("JOINTS_{}", set)] =
        out.add_accessor(describe(kUnsignedShort, "VEC4", primitive.vertex_count), bytes_of(joints),
                         {{"target", kVertexData}});
    attributes[fmt::format("WEIGHTS_{}", set)] = out.add_floats(weights, kInfluencesPerSet);
  }
}

Json primitive_json(const Mesh& mesh, const Primitive& primitive, Assembler& out) {
  Json json;
  std::vector<Index> indices;
  for (const Triangle& triangle : triangles_of(mesh, primitive)) {
    for (const Index corner : triangle) indices.push_back(corner - primitive.first_vertex);
  }
  if (indices.empty()) json["mode"] = TINYGLTF_MODE_POINTS;
  if (!indices.empty()) json["indices"] = out.add_indices(indices);
  json["attributes"] = add_shape(mesh, primitive, out);
  for (const Attribute& attribute : mesh.attributes) {
    if (attribute.channels > 4) continue;
    json["attributes"][attribute.alias.empty() ? attribute.name : attribute.alias] =
        add_painted(attribute, primitive, {}, out);
  }
  const std::vector<Vec3> still(mesh.morph_targets.empty() ? 0 : primitive.vertex_count, Vec3(0));
  for (const auto& [positions, normals, tangents] : mesh.morph_targets) {
    Json& target = json["targets"].emplace_back();
    target["POSITION"] = out.add_vectors(
        positions.empty() ? std::span(still) : vertices_of(positions, primitive), true);
    if (!normals.empty()) {
      target["NORMAL"] = out.add_vectors(vertices_of(normals, primitive), false);
    }
  }
  return json;
}

}  // namespace clothbake::gltf
