// Computes the order in which the solver stores particles, and splits them into bands for threads.
// It depends on the mesh alone, so that any number of threads gives the same result.
#pragma once

#include <vector>

#include "core/geometry/surface.h"

namespace clothbake {

/// Maps a mesh's points to slots, which are indices into the solver's arrays. A block is
/// `kBlockSize` consecutive slots, whose points lie close together. A band is a run of whole blocks
/// that covers a strip of the mesh, and at least its last slot is spare (has no point). The
/// triangles around a point reach into at most two neighbouring bands.
struct Partition {
  std::vector<Index> point_at;     ///< For each slot, its point, or kNoIndex if it is spare.
  std::vector<Index> slot_of;      ///< For each point, its slot.
  std::vector<Index> band_starts;  ///< Each band's first slot, and then the number of slots.
  std::vector<Index> block_bands;  ///< For each block of slots, its band.
};

Partition make_partition(const Surface& surface);

inline std::size_t band_count(const Partition& partition) {
  return partition.band_starts.size() - 1;
}

std::size_t band_of(const Partition& partition, Index slot);

}  // namespace clothbake
