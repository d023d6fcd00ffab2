// Filters over a value at each point of a surface. A point's neighbourhood is what the surface
// connects it to within a ball, so results do not depend on the mesh's density.
#pragma once

#include <span>
#include <vector>

#include "core/geometry/surface.h"

namespace clothbake {

/// The largest value within `radius` of each point; for a negative radius, the smallest.
std::vector<float> grown(const Surface& surface, std::span<const float> values, float radius);

/// The mean by area within `radius` of each point, under a weight that falls linearly to 0 there.
/// Where all of those values are equal, the result is exactly that.
std::vector<float> smoothed(const Surface& surface, std::span<const float> values, float radius);

}  // namespace clothbake
