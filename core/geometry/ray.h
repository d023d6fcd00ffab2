#pragma once

#include <span>

#include "core/base/vectors.h"

namespace clothbake {

struct Ray {
  Vec3 origin;
  Vec3 direction;  ///< At unit length.
};

/// How far `ray` gets before it meets one of `triangles`; infinite if it meets none. It tries
/// every triangle, and so suits a few hundred rays.
float first_hit(const Ray& ray, std::span<const Vec3> points, std::span<const Triangle> triangles);

}  // namespace clothbake
