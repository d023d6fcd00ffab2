#pragma once

#include <span>

#include "core/geometry/surface.h"

namespace clothbake {

/// Whether the garment `a` is worn over `b`, judged where they are nearest. Both are in the bind
/// shape, around the upright line through `axis`.
bool is_worn_over(const Surface& a, const Surface& b, const Vec3& axis);

/// `inner`, whose triangles are wound alike, with them facing `outer`.
Surface facing(Surface inner, const Surface& outer);

}  // namespace clothbake
