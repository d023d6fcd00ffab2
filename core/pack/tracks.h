#pragma once

#include "core/pack/margin.h"
#include "core/pack/matrices.h"
#include "core/pack/reel.h"

namespace clothbake {

/// The vectors of a reel that move, with those that move alike taken as one. So what stands still
/// stays exact, and the two sides of a seam get the same bits.
struct Tracks {
  std::vector<Index> track_of;  ///< For each vector of a row; kNoIndex if it stands still.
  std::vector<Index> vectors;   ///< For each track, the first that follows it. Positions lead.
  std::size_t positions = 0;    ///< How many tracks are positions.
};

Tracks find_tracks(const Reel& reel, std::span<const Vec3> base);

/// About `count` of the tracks, evenly spread. They have no `track_of`.
Tracks sample_of(const Tracks& tracks, std::size_t count);

/// Tracks as the columns of a matrix, three for each, with a row for each frame.
struct Motion {
  Dense deviations;  ///< From the means.
  Row means;
  std::size_t positions = 0;
};

Motion motion_of(const Reel& reel, const Tracks& tracks);

/// The largest errors if the deviations are taken to be `depth` columns of `weights` times as many
/// rows of `shapes`, plus the `shifts` (none, or one a track). It stops once they pass `enough`.
Margin error_of(const Motion& motion, const Dense& weights, const Dense& shapes, std::size_t depth,
                std::span<const Vec3> shifts, const Margin& enough);

}  // namespace clothbake
