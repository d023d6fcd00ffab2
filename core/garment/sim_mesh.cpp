#include "core/garment/sim_mesh.h"

#include <algorithm>

#include "core/geometry/winding.h"

namespace clothbake {
namespace {

/// Returns the triangles that touch a marked point, and marks their corners in place of the old
/// points.
std::vector<Triangle> spread(std::span<const Triangle> triangles, std::vector<bool>& marked) {
  std::vector<Triangle> touching;
  for (const auto& [a, b, c] : triangles) {
    if (marked[a] || marked[b] || marked[c]) touching.push_back({a, b, c});
  }
  marked = used_points(marked.size(), touching);
  return touching;
}

/// For each particle, the mean of `values` over its vertices. Empty if `values` is.
std::vector<Vec3> mean_at_particles(std::span<const Vec3> values, const SimMesh& sheet) {
  if (values.empty()) return {};
  std::vector<Vec4> sums(sheet.surface.points.size(), Vec4(0));
  for (const auto& [vertex, particle] : sheet.bindings) sums[particle] += Vec4(values[vertex], 1);
  std::vector<Vec3> means;
  means.reserve(sums.size());
  for (const Vec4& sum : sums) means.push_back(Vec3(sum) / sum.w);
  return means;
}

/// Each particle is skinned as its first vertex is, with the mean of its vertices' normals.
Mesh particle_mesh(const Mesh& drawn, const SimMesh& sheet, std::span<const Index> first_vertices,
                   const Vec3& axis) {
  Mesh mesh;
  mesh.influences_per_vertex = drawn.influences_per_vertex;
  for (const Index vertex : first_vertices) {
    mesh.shape.positions.push_back(drawn.shape.positions[vertex]);
    if (!drawn.linear_weights.empty()) mesh.linear_weights.push_back(drawn.linear_weights[vertex]);
    if (!drawn.rest_weights.empty()) mesh.rest_weights.push_back(drawn.rest_weights[vertex]);
    const std::span<const Influence> influences = influences_of(drawn, vertex);
    mesh.influences.insert(mesh.influences.end(), influences.begin(), influences.end());
  }
  for (const Shape& target : drawn.morph_targets) {
    mesh.morph_targets.push_back(
        {mean_at_particles(target.positions, sheet), mean_at_particles(target.normals, sheet), {}});
  }
  const std::vector<Vec3> authored = mean_at_particles(drawn.shape.normals, sheet);
  const auto is_cancelled = [](const Vec3& normal) {
    return glm::length(normal) <= kCancelledNormal;
  };
  // Welding kept an arbitrary one of each pair of double-sided faces, so their winding needs
  // repair.
  const bool is_doubled = std::ranges::any_of(authored, is_cancelled);
  std::vector<Triangle> faces =
      is_doubled || authored.empty() ? wound_alike(sheet.surface) : sheet.surface.triangles;
  if (is_doubled && outwardness(sheet.surface.points, faces, axis) < -0.25F) turn_over(faces);
  mesh.shape.normals = point_normals(mesh.shape.positions, faces);
  for (std::size_t particle = 0; particle < authored.size(); ++particle) {
    if (!is_cancelled(authored[particle])) {
      mesh.shape.normals[particle] = glm::normalize(authored[particle]);
    }
  }
  return mesh;
}

}  // namespace

SimMesh make_sim_mesh(const WeldedMesh& welded, const Mesh& drawn,
                      std::span<const Limits> point_limits,
                      std::span<const VertexMaterial> point_materials) {
  std::vector<bool> is_needed;
  for (const Limits& limits : point_limits) is_needed.push_back(!is_pinned(limits));
  // The second ring of pinned points clamps the hinges at the first.
  spread(welded.surface.triangles, is_needed);
  const std::vector<Triangle> triangles = spread(welded.surface.triangles, is_needed);

  const std::vector<bool> is_cloth =
      used_points(vertex_count(drawn), triangles_where(welded, true));
  SimMesh sheet;
  std::vector<Index> particle_of(point_limits.size(), kNoIndex);
  std::vector<Index> first_vertices;
  for (Index vertex = 0; vertex < vertex_count(drawn); ++vertex) {
    const Index point = welded.weld.point_of[vertex];
    if (!is_cloth[vertex] || !is_needed[point]) continue;
    if (particle_of[point] == kNoIndex) {
      particle_of[point] = static_cast<Index>(first_vertices.size());
      first_vertices.push_back(vertex);
      sheet.surface.points.push_back(welded.surface.points[point]);
      sheet.limits.push_back(point_limits[point]);
      if (!point_materials.empty()) sheet.vertex_material.push_back(point_materials[point]);
    }
    sheet.bindings.push_back({vertex, particle_of[point]});
  }
  for (const auto& [a, b, c] : triangles) {
    sheet.surface.triangles.push_back({particle_of[a], particle_of[b], particle_of[c]});
  }
  sheet.mesh = particle_mesh(drawn, sheet, first_vertices, body_axis(welded));
  return sheet;
}

std::vector<Triangle> facing_triangles(const SimMesh& sheet) {
  std::vector<Triangle> triangles = wound_alike(sheet.surface);
  const std::vector<Index> piece_of = connected_pieces(sheet.surface.points.size(), triangles);
  const Shape& shape = sheet.mesh.shape;
  std::vector<float> agreement(piece_of.size(), 0.0F);
  for (const Triangle& each : triangles) {
    agreement[piece_of[each[0]]] +=
        glm::dot(area_vector(shape.positions, each), shape.normals[each[0]]);
  }
  for (Triangle& each : triangles) {
    if (agreement[piece_of[each[0]]] < 0) turn_over({&each, 1});
  }
  return triangles;
}

}  // namespace clothbake
