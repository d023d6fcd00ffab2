// Fast marching: Kimmel and Sethian, "Computing geodesic paths on manifolds", 1998.
#pragma once

#include <vector>

#include "core/geometry/surface.h"

namespace clothbake {

struct SurfaceDistances {
  std::vector<float> distance;  ///< For each point; infinite where no source can be reached.
  std::vector<Index> source;    ///< The source point that it is nearest to, or kNoIndex.
};

/// Distances along `surface` from the points marked in `is_source` and the edges between them.
SurfaceDistances surface_distances(const Surface& surface, const std::vector<bool>& is_source);

/// The largest finite distance; 0 if there is none.
float furthest(const SurfaceDistances& distances);

}  // namespace clothbake
