#pragma once

#include <algorithm>

#include "core/base/vectors.h"

namespace clothbake {

/// How far vectors are, or may be, from their true values.
struct Margin {
  float distance = 0.0F;  ///< For positions, in their own units.
  float sine = 0.0F;      ///< Of the angle, for directions. 1 stands for any from a right angle on.
};

inline Margin operator*(const Margin& margin, float share) {
  return {margin.distance * share, margin.sine * share};
}

inline bool is_within(const Margin& error, const Margin& margin) {
  return error.distance <= margin.distance && error.sine <= margin.sine;
}

/// The square of a direction's error. Lengths do not count, since players normalise.
inline float squared_sine(const Vec3& wanted, const Vec3& found) {
  if (wanted == found) return 0.0F;
  if (glm::dot(wanted, found) <= 0) return 1.0F;
  return squared_length(glm::cross(wanted, found)) /
         (squared_length(wanted) * squared_length(found));
}

}  // namespace clothbake
