// Rotations as unit quaternions, with the same bits on every machine.
#pragma once

#include <glm/gtc/quaternion.hpp>

#include "core/base/vectors.h"

namespace clothbake {

using Rotation = glm::dquat;

constexpr Rotation kNoRotation(1, 0, 0, 0);

/// Converts from the order x, y, z, w in which nodes and channels hold a rotation, and back.
inline Rotation to_rotation(const DVec4& q) { return glm::normalize(Rotation(q.w, q.x, q.y, q.z)); }
inline DVec4 to_vector(const Rotation& q) { return {q.x, q.y, q.z, q.w}; }

/// Returns `vector` normalised, or `fallback` if it has no direction.
inline DVec3 direction_or(const DVec3& vector, const DVec3& fallback) {
  const double length = glm::length(vector);
  return std::isnormal(length) ? vector / length : fallback;
}

/// Returns the rotation by `degrees` about X, Y or Z, for an `axis` of 0, 1 or 2.
Rotation axis_rotation(int axis, double degrees);

/// Returns the smallest rotation that turns the direction of `from` to that of `to`, or none if
/// either has no direction.
Rotation rotation_between(const DVec3& from, const DVec3& to);

/// Interpolates from `from` to `to` the short way round, at a steady rate. The result is not
/// normalised.
DVec4 slerp(const DVec4& from, DVec4 to, double share);

}  // namespace clothbake
