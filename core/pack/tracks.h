// Turns a `FrameSequence` into the data matrix for PCA, and measures a reconstruction's error.
#pragma once

#include "core/pack/frame_sequence.h"
#include "core/pack/matrices.h"
#include "core/pack/tolerance.h"

namespace clothbake {

/// The distinct trajectories (tracks) in a frame sequence. Still vectors have none, so they stay
/// exact. Vectors that move identically share one, so both sides of a seam get the same bits.
struct Tracks {
  std::vector<Index> track_of;  ///< The track of each vector of a row; kNoIndex if it is still.
  /// For each track, the first vector of a row that follows it. Position tracks come first.
  std::vector<Index> vectors;
  std::size_t positions = 0;  ///< How many tracks are positions.
};

/// Returns the tracks of the vectors that differ from `base` in any frame.
Tracks find_tracks(const FrameSequence& sequence, std::span<const Vec3> base);

/// Returns about `count` of the tracks, evenly spread. The result's `track_of` is empty.
Tracks sample_of(const Tracks& tracks, std::size_t count);

/// The PCA data matrix, with three columns for each track and a row for each frame.
struct Motion {
  Dense deviations;           ///< Each track's offsets from its mean.
  Row means;                  ///< Each track's mean over all frames.
  std::size_t positions = 0;  ///< How many tracks are positions; they come first.
};

Motion motion_of(const FrameSequence& sequence, const Tracks& tracks);

/// Returns the largest errors when the deviations are approximated by the first `depth` columns of
/// `weights` times as many rows of `shapes`, plus `shifts` (empty, or one for each track). It stops
/// early once the errors exceed `enough`.
Tolerance error_of(const Motion& motion, const Dense& weights, const Dense& shapes,
                   std::size_t depth, std::span<const Vec3> shifts, const Tolerance& enough);

}  // namespace clothbake
