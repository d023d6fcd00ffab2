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

float first_hit_within(const Ray& ray, float reach, const TriangleTree& tree,
                       std::span<const Vec3> points,
                       const std::function<bool(const Triangle&)>& counts) {
  // The slab test needs no special case if no component of the direction is exactly 0.
  const Vec3 inverse =
      1.0F / glm::mix(ray.direction, Vec3(1e-20F), glm::equal(ray.direction, Vec3(0)));
  float nearest = kInfinity;
  tree.traverse(
      [&](const Bounds& box) {
        const Vec3 low = (box.min - ray.origin) * inverse;
        const Vec3 high = (box.max - ray.origin) * inverse;
        const Vec3 enter = glm::min(low, high);
        const Vec3 leave = glm::max(low, high);
        return std::max({enter.x, enter.y, enter.z, 0.0F}) <=
               1.0001F * std::min({leave.x, leave.y, leave.z, reach, nearest});
      },
      [&](const Triangle& triangle) {
        const float distance = first_hit(ray, points, {&triangle, 1});
        if (distance <= reach && distance < nearest && counts(triangle)) nearest = distance;
      });
  return nearest;
}

}  // namespace clothbake
