// Sews a garment's panels where they are only laid edge to edge.
#pragma once

#include "core/geometry/surface.h"

namespace clothbake {

/// Returns for each point the point that it is sewn to, or itself. Two borders are sewn where they
/// are within `widest_gap` and their panels run on in opposite directions, as layers do not. Where
/// one border has more points than the other, they are gathered onto the other's.
std::vector<Index> sew_panels(const Surface& surface, float widest_gap);

}  // namespace clothbake
