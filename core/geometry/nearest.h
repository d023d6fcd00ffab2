#pragma once

#include <span>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// The weights of the corners at the triangle's nearest point to `point`.
Vec3 nearest_on_triangle(const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c);

/// A place on a mesh, as a blend of three vertices.
struct SurfacePoint {
  Triangle corners{};
  Vec3 weights{1, 0, 0};
  float distance = 0.0F;  ///< From the point that it was found for.
};

/// For each of `queries`, the nearest point on `triangles`, of which there must be one at least.
std::vector<SurfacePoint> nearest_points(std::span<const Vec3> points,
                                         std::span<const Triangle> triangles,
                                         std::span<const Vec3> queries);

}  // namespace clothbake
