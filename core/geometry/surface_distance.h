// Geodesic distances on a mesh, such as from a garment's pins to its hem, by fast marching: Kimmel
// and Sethian, "Computing geodesic paths on manifolds", 1998.
#pragma once

#include <vector>

#include "core/geometry/surface.h"

namespace clothbake {

/// The geodesic distance from each point of a surface to its nearest source point.
struct SurfaceDistances {
  std::vector<float> distance;  ///< For each point; infinite where no source can be reached.
  std::vector<Index> source;    ///< For each point, the nearest source point, or kNoIndex.
};

/// Returns the distances along `surface` from the points that `is_source` marks and from the edges
/// between them.
SurfaceDistances surface_distances(const Surface& surface, const std::vector<bool>& is_source);

/// Returns the largest finite distance, or 0 if there is none.
float furthest(const SurfaceDistances& distances);

}  // namespace clothbake
