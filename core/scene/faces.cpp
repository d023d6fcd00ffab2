#include "core/scene/faces.h"

#include <fmt/format.h>

namespace clothbake {

Polygons faces_of(const Mesh& mesh, bool keeps_polygons) {
  if (keeps_polygons && !mesh.polygons.sizes.empty()) return mesh.polygons;
  Polygons faces{std::vector<Index>(mesh.triangles.size(), 3),
                 std::vector<Index>(mesh.triangles.size())};
  for (Index index = 0; index < mesh.primitives.size(); ++index) {
    const Primitive& primitive = mesh.primitives[index];
    std::fill_n(faces.primitives.begin() + primitive.first_triangle, primitive.triangle_count,
                index);
  }
  for (const Triangle& triangle : mesh.triangles) {
    faces.vertices.insert(faces.vertices.end(), triangle.begin(), triangle.end());
  }
  return faces;
}

std::map<std::string, std::vector<Index>> faces_by_material(const Mesh& mesh,
                                                            const Polygons& faces) {
  std::map<std::string, std::vector<Index>> sets;
  for (Index face = 0; face < faces.primitives.size(); ++face) {
    sets[mesh.primitives[faces.primitives[face]].material].push_back(face);
  }
  return sets;
}

std::vector<glm::vec2> transformed_uvs(const Mesh& mesh, std::size_t set, UvTransforms which) {
  const Attribute* attribute = find_attribute(mesh, fmt::format("TEXCOORD_{}", set));
  std::vector<glm::vec2> uvs(attribute == nullptr ? 0 : vertex_count(mesh));
  for (std::size_t vertex = 0; vertex < uvs.size(); ++vertex) {
    uvs[vertex] = value_at(*attribute, vertex);
  }
  for (const Primitive& primitive : mesh.primitives) {
    for (const UvTransform& each : primitive.uv_transforms) {
      if (each.set != set || uvs.empty() || (which != UvTransforms::kAll && !each.dequantises)) {
        continue;
      }
      for (glm::vec2& uv : vertices_of(uvs, primitive)) {
        uv = each.offset + uv.x * each.u_axis + uv.y * each.v_axis;
      }
    }
  }
  return uvs;
}

}  // namespace clothbake
