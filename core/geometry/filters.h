// Dilation, erosion and smoothing of per-point values on a surface, for weight maps. A point's
// neighbourhood is the connected part of the surface within a ball around it, so results do not
// depend on the mesh's density.
#pragma once

#include <span>
#include <vector>

#include "core/geometry/surface.h"

namespace clothbake {

/// Returns for each point the largest value within `radius`, or the smallest if `radius` is
/// negative.
std::vector<float> grown(const Surface& surface, std::span<const float> values, float radius);

/// Returns for each point the area-weighted mean within `radius`, under a kernel that falls
/// linearly to 0 at that distance. Where all values in reach are equal, the result is exactly that
/// value.
std::vector<float> smoothed(const Surface& surface, std::span<const float> values, float radius);

}  // namespace clothbake
