// Fits capsules to a point cloud, which is how colliders are generated for a character's limbs.
#pragma once

#include <span>
#include <vector>

#include "core/geometry/solids.h"

namespace clothbake {

/// Holds the directions along which a limb's capsules are fitted.
struct LimbAxes {
  Turn axes{1};           ///< Along the limb, across its width, and through its depth.
  std::size_t parts = 1;  ///< The number of capsules: 2 for a flat limb.
};

LimbAxes limb_axes(std::span<const Vec3> points);

/// Returns capsule number `part` of those that `enclose_in_capsules` gives with these axes.
Capsule enclose_along(std::span<const Vec3> points, const LimbAxes& limb, std::size_t part);

/// Returns a tapered capsule around nearly all of `points`, which sample the skin of a limb and
/// must not be empty. A flat body part, such as a chest, gets two capsules side by side.
std::vector<Capsule> enclose_in_capsules(std::span<const Vec3> points);

/// Returns the furthest of `points` towards each face, edge and corner of a cube.
std::vector<Vec3> outermost(std::span<const Vec3> points);

}  // namespace clothbake
