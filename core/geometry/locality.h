// Reorders points and triangles for cache locality. Files may store vertices in any order, and work
// on a large mesh is then mostly waiting for memory.
#pragma once

#include "core/geometry/surface.h"

namespace clothbake {

/// Returns the indices of `points` in Morton (Z-curve) order.
std::vector<Index> local_order(std::span<const Vec3> points);

/// Renumbers the surface's points in Morton order, and sorts its triangles by their lowest corner.
/// Returns the old index of each point.
std::vector<Index> make_local(Surface& surface);

}  // namespace clothbake
