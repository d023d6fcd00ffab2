// Orders in which neighbours lie near each other in memory. Files may have vertices in any order,
// and work on a large mesh is then mostly waiting for memory.
#pragma once

#include "core/geometry/surface.h"

namespace clothbake {

/// The points' numbers along Morton's curve.
std::vector<Index> local_order(std::span<const Vec3> points);

/// Renumbers the surface's points in that order, and sorts its triangles by them. Returns the old
/// number of each point.
std::vector<Index> make_local(Surface& surface);

}  // namespace clothbake
