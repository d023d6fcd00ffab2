#include "core/base/rotations.h"

#include <numbers>

#include "core/base/portable_math.h"

namespace clothbake {
namespace {

double sine_of_degrees(double angle) {
  return portable::sin(std::remainder(angle, 360.0) * (std::numbers::pi / 180));
}

}  // namespace

Rotation axis_rotation(int axis, double degrees) {
  DVec3 imaginary(0.0);
  imaginary[axis] = sine_of_degrees(degrees / 2);
  return {sine_of_degrees(degrees / 2 + 90), imaginary};
}

Rotation rotation_between(const DVec3& from, const DVec3& to) {
  const DVec3 start = direction_or(from, DVec3(0));
  const DVec3 end = direction_or(to, DVec3(0));
  const double real = 1 + glm::dot(start, end);
  if (real < 1e-12) return glm::normalize(Rotation(0, DVec3(any_tangent(start))));
  return glm::normalize(Rotation(real, glm::cross(start, end)));
}

DVec4 slerp(const DVec4& from, DVec4 to, double share) {
  if (glm::dot(from, to) < 0) to = -to;
  const double chord = glm::length(to - from);
  if (chord < 1e-6 || share == 0) return from + (to - from) * share;
  const double angle = 2 * portable::atan(chord / glm::length(to + from));
  return from * portable::sin((1 - share) * angle) + to * portable::sin(share * angle);
}

}  // namespace clothbake
