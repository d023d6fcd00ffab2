// Chooses a garment's pins automatically: the points, such as a waistband or a collar, that stay
// attached to the character. It serves the `attached` map and the automatic set-up.
#pragma once

#include <vector>

#include "core/geometry/surface.h"

namespace clothbake {

/// Returns for each point of `garment` whether it is pinned. Each connected piece is pinned at its
/// top, and where `sewn` marks it as joined to other geometry. A piece that was modelled lying flat
/// or sticking out, such as a sleeve, is pinned at its end nearest the vertical line through
/// `axis`.
std::vector<bool> attached_points(const Surface& garment, const std::vector<bool>& sewn,
                                  const Vec3& axis);

}  // namespace clothbake
