#pragma once

#include <span>
#include <vector>

#include "core/geometry/solids.h"

namespace clothbake {

/// A tapered capsule around nearly all of `points`, which are spread over the skin of a limb; for a
/// flat one, such as a chest, two side by side. There must be some points.
std::vector<Capsule> enclose_in_capsules(std::span<const Vec3> points);

}  // namespace clothbake
