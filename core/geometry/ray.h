// Brute-force ray casting against triangles, for the few rays that set-up needs.
#pragma once

#include <array>
#include <span>

#include "core/geometry/triangle_tree.h"

namespace clothbake {

struct Ray {
  Vec3 origin;
  Vec3 direction;  ///< A unit vector.
};

/// Returns the distance along `ray` to the first of `triangles` that it hits, or infinity if it
/// hits none. It tests every triangle, and so suits only a few hundred rays.
float first_hit(const Ray& ray, std::span<const Vec3> points, std::span<const Triangle> triangles);

/// Returns the distance to the first of the tree's triangles that `ray` meets within `reach` and
/// that `counts` accepts, or infinity if there is none. The triangles join `points`.
float first_hit_within(const Ray& ray, float reach, const TriangleTree& tree,
                       std::span<const Vec3> points,
                       const std::function<bool(const Triangle&)>& counts);

/// Returns eight unit vectors at right angles to the unit vector `axis`, counter-clockwise about
/// it.
inline std::array<Vec3, 8> spokes_around(const Vec3& axis) {
  const Vec3 u = glm::normalize(any_tangent(axis));
  const Vec3 v = glm::cross(axis, u);
  const Vec3 sum = glm::normalize(u + v);
  const Vec3 difference = glm::normalize(v - u);
  return {u, sum, v, difference, -u, -sum, -v, -difference};
}

}  // namespace clothbake
