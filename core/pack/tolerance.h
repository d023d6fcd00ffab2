// The error measure of morph compression: a distance for positions, and an angle for normals and
// tangents.
#pragma once

#include <algorithm>

#include "core/base/vectors.h"

namespace clothbake {

/// An error, or a limit on the error, of vectors against their true values.
struct Tolerance {
  float distance = 0.0F;  ///< The error of positions, in their own units.
  /// The sine of the angular error of directions. 1 stands for a right angle or more.
  float sine = 0.0F;
};

inline Tolerance operator*(const Tolerance& margin, float share) {
  return {margin.distance * share, margin.sine * share};
}

inline bool is_within(const Tolerance& error, const Tolerance& margin) {
  return error.distance <= margin.distance && error.sine <= margin.sine;
}

/// Returns the squared sine of the angle between two directions, or 1 from a right angle on. Their
/// lengths do not matter, since players normalise them.
inline float squared_sine(const Vec3& wanted, const Vec3& found) {
  if (wanted == found) return 0.0F;
  if (glm::dot(wanted, found) <= 0) return 1.0F;
  return squared_length(glm::cross(wanted, found)) /
         (squared_length(wanted) * squared_length(found));
}

}  // namespace clothbake
