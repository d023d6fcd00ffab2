#include "core/draw/camera.h"

#include <algorithm>
#include <glm/trigonometric.hpp>

namespace clothbake {

glm::mat3 view_axes(float azimuth, float elevation) {
  const float turn = glm::radians(azimuth);
  const float tilt = glm::radians(elevation);
  const Vec3 right(std::cos(turn), 0, -std::sin(turn));
  const Vec3 towards(std::sin(turn) * std::cos(tilt), std::sin(tilt),
                     std::cos(turn) * std::cos(tilt));
  return {right, glm::cross(towards, right), towards};
}

void include_in_view(Bounds& bounds, const glm::mat3& axes, std::span<const Vec3> points) {
  for (const Vec3& point : points) include(bounds, point * axes);
}

float scale_to_fit(const Bounds& bounds, const Rectangle& cell) {
  constexpr float kFilled = 0.92F;
  const Vec3 size = glm::max(bounds.max - bounds.min, Vec3(1e-12F));
  return kFilled * std::min(static_cast<float>(cell.width) / size.x,
                            static_cast<float>(cell.height) / size.y);
}

Vec3 project(const Camera& camera, const Vec3& point) {
  const Vec3 seen = (point * camera.axes - camera.centre) * camera.scale;
  const Vec2 middle =
      Vec2(camera.cell.left, camera.cell.top) + Vec2(camera.cell.width, camera.cell.height) / 2.0F;
  return {middle.x + seen.x, middle.y - seen.y, seen.z};
}

}  // namespace clothbake
