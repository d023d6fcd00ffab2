// The order in which the solver keeps particles. It comes from the mesh alone, so that any
// number of threads does the same sums.
#pragma once

#include <vector>

#include "core/geometry/surface.h"

namespace clothbake {

/// Points in bands that lie side by side: the triangles around a point reach into two bands at
/// most. Each band has whole blocks of slots, of which at least the last is spare, and the points
/// of a block lie close together.
struct Partition {
  std::vector<Index> point_at;     ///< For each slot, its point, or kNoIndex if it is spare.
  std::vector<Index> slot_of;      ///< For each point.
  std::vector<Index> band_starts;  ///< Each band's first slot, and then the number of slots.
  std::vector<Index> block_bands;  ///< For each block of slots, its band.
};

Partition make_partition(const Surface& surface);

inline std::size_t band_count(const Partition& partition) {
  return partition.band_starts.size() - 1;
}

std::size_t band_of(const Partition& partition, Index slot);

}  // namespace clothbake
