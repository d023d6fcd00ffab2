#pragma once

#include <vector>

#include "core/geometry/surface.h"

namespace clothbake {

/// Finds the points by which each connected piece of a garment hangs: where it is `sewn` to other
/// geometry, and its top. A piece that was modelled lying flat or sticking out, such as a sleeve,
/// hangs from its end nearest the upright line through `axis`.
std::vector<bool> attached_points(const Surface& garment, const std::vector<bool>& sewn,
                                  const Vec3& axis);

}  // namespace clothbake
