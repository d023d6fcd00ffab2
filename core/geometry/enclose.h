// Fits capsules to a point cloud, which is how colliders are generated for a character's limbs.
#pragma once

#include <span>
#include <vector>

#include "core/geometry/solids.h"

namespace clothbake {

/// Returns a tapered capsule around nearly all of `points`, which sample the skin of a limb and
/// must not be empty. A flat body part, such as a chest, gets two capsules side by side.
std::vector<Capsule> enclose_in_capsules(std::span<const Vec3> points);

}  // namespace clothbake
