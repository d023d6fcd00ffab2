// Möller and Trumbore, "Fast, minimum storage ray-triangle intersection", 1997. GLM's version
// misses small triangles, since its threshold is a fixed area.
#include "core/geometry/ray.h"

#include <algorithm>

namespace clothbake {

float first_hit(const Ray& ray, std::span<const Vec3> points, std::span<const Triangle> triangles) {
  float nearest = kInfinity;
  for (const auto& [a, b, c] : triangles) {
    const Vec3 first = points[b] - points[a];
    const Vec3 second = points[c] - points[a];
    const Vec3 arm = ray.origin - points[a];
    const Vec3 across = glm::cross(ray.direction, second);
    const float volume = glm::dot(first, across);
    const float u = glm::dot(arm, across) / volume;
    if (!(u >= 0 && u <= 1)) continue;
    const Vec3 along = glm::cross(arm, first);
    const float v = glm::dot(ray.direction, along) / volume;
    const float distance = glm::dot(second, along) / volume;
    if (v >= 0 && u + v <= 1 && distance >= 0) nearest = std::min(nearest, distance);
  }
  return nearest;
}

}  // namespace clothbake
