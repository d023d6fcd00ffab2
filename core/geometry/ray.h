// Brute-force ray casting against triangles, for the few rays that set-up needs.
#pragma once

#include <span>

#include "core/base/vectors.h"

namespace clothbake {

struct Ray {
  Vec3 origin;
  Vec3 direction;  ///< A unit vector.
};

/// Returns the distance along `ray` to the first of `triangles` that it hits, or infinity if it
/// hits none. It tests every triangle, and so suits only a few hundred rays.
float first_hit(const Ray& ray, std::span<const Vec3> points, std::span<const Triangle> triangles);

}  // namespace clothbake
