// Closest-point queries on triangles and meshes, and the barycentric points that they return.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/geometry/triangle_tree.h"

namespace clothbake {

/// Returns the barycentric coordinates of the point on triangle `a`, `b`, `c` nearest to `point`.
Vec3 nearest_on_triangle(const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c);

/// A point on a mesh, as three vertex indices and their barycentric weights.
struct SurfacePoint {
  Triangle corners{};
  Vec3 weights{1, 0, 0};
  float distance = 0.0F;  ///< The distance from the query point that it was found for.
};

/// Returns the surface point that lies exactly on the vertex `corner`.
inline SurfacePoint at_corner(Index corner) { return {{corner, corner, corner}}; }

/// Interpolates the per-vertex `values` at `place`.
template <class Values>
auto value_at(const SurfacePoint& place, const Values& values) {
  return values[place.corners[0]] * place.weights.x + values[place.corners[1]] * place.weights.y +
         values[place.corners[2]] * place.weights.z;
}

/// Returns the vertex with the largest barycentric weight.
inline Index heaviest_corner(const SurfacePoint& place) {
  const Vec3& w = place.weights;
  return w.x >= w.y && w.x >= w.z ? place.corners[0] : place.corners[w.y >= w.z ? 1 : 2];
}

/// Returns the point nearest to `query` on the BVH's triangles, or nullopt if none is within
/// `reach`. `points` are the positions that those triangles index.
std::optional<SurfacePoint> nearest_within(const TriangleTree& tree, std::span<const Vec3> points,
                                           const Vec3& query, float reach);

/// The same, among the triangles that `counts` accepts.
std::optional<SurfacePoint> nearest_where(const TriangleTree& tree, std::span<const Vec3> points,
                                          const Vec3& query, float reach,
                                          const std::function<bool(const Triangle&)>& counts);

/// Returns the nearest point on `triangles` for each of `queries`. `triangles` must not be empty.
std::vector<SurfacePoint> nearest_points(std::span<const Vec3> points,
                                         std::span<const Triangle> triangles,
                                         std::span<const Vec3> queries);

}  // namespace clothbake
