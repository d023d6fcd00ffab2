#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/geometry/triangle_tree.h"

namespace clothbake {

/// The weights of the corners at the triangle's nearest point to `point`.
Vec3 nearest_on_triangle(const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c);

/// A place on a mesh, as a blend of three vertices.
struct SurfacePoint {
  Triangle corners{};
  Vec3 weights{1, 0, 0};
  float distance = 0.0F;  ///< From the point that it was found for.
};

inline SurfacePoint at_corner(Index corner) { return {{corner, corner, corner}}; }

/// The value there, from those at the vertices.
template <class Values>
auto value_at(const SurfacePoint& place, const Values& values) {
  return values[place.corners[0]] * place.weights.x + values[place.corners[1]] * place.weights.y +
         values[place.corners[2]] * place.weights.z;
}

inline Index heaviest_corner(const SurfacePoint& place) {
  const Vec3& w = place.weights;
  return w.x >= w.y && w.x >= w.z ? place.corners[0] : place.corners[w.y >= w.z ? 1 : 2];
}

/// The nearest point within `reach` on the tree's triangles, which join `points`.
std::optional<SurfacePoint> nearest_within(const TriangleTree& tree, std::span<const Vec3> points,
                                           const Vec3& query, float reach);

/// For each of `queries`, the nearest point on `triangles`, of which there must be one at least.
std::vector<SurfacePoint> nearest_points(std::span<const Vec3> points,
                                         std::span<const Triangle> triangles,
                                         std::span<const Vec3> queries);

}  // namespace clothbake
