// Defines the per-vertex limits that keep cloth near its skinned position: a maximum distance and a
// backstop. The kernels in kernels.h enforce them.
#pragma once

#include <algorithm>

#include "core/base/vectors.h"

namespace clothbake {

/// Says where one cloth vertex may be, relative to its skinned position and normal: inside an
/// ellipsoid around the position, and outside a backstop sphere behind it.
struct Limits {
  float along = 0.2F;            ///< Metres: the ellipsoid's semi-axis along the normal.
  float across = 0.2F;           ///< Metres: the ellipsoid's semi-axis in the tangent plane.
  float sphere_radius = 0.5F;    ///< The backstop's radius in metres; 0 turns the backstop off.
  float sphere_distance = 0.0F;  ///< Metres that the cloth may sink under the skin.
  /// The fraction of the vertex's offset from the skin that is output; 0 pins it.
  float share = 1.0F;
};

/// Returns the limits for a vertex's four coefficients. A `bias` of -1 narrows the ellipsoid to a
/// line along the normal, and 1 to a disc in the tangent plane, even if `max_distance` is infinite.
inline Limits make_limits(float max_distance, float bias, float sphere_radius,
                          float sphere_distance) {
  const auto share = [&](float part) { return part > 0.0F ? max_distance * part : 0.0F; };
  return {share(1.0F - std::max(bias, 0.0F)), share(1.0F + std::min(bias, 0.0F)), sphere_radius,
          sphere_distance};
}

constexpr Limits kPinned{0.0F, 0.0F, 0.0F, 0.0F, 0.0F};
constexpr Limits kFree{kInfinity, kInfinity, 0.0F, 0.0F};

inline bool is_pinned(const Limits& limits) {
  return limits.share == 0 || (limits.along == 0 && limits.across == 0);
}

/// Returns limits that satisfy both `a` and `b`.
inline Limits stricter(const Limits& a, const Limits& b) {
  const bool both_have_spheres = a.sphere_radius > 0 && b.sphere_radius > 0;
  const Limits& larger = a.sphere_radius > b.sphere_radius ? a : b;
  return {
      std::min(a.along, b.along), std::min(a.across, b.across), larger.sphere_radius,
      both_have_spheres ? std::min(a.sphere_distance, b.sphere_distance) : larger.sphere_distance,
      std::min(a.share, b.share)};
}

}  // namespace clothbake
