// The baked frames of all takes as one sequence of rows, which is the input to morph compression.
#pragma once

#include "core/frames/takes.h"
#include "core/pack/layout.h"

namespace clothbake {

/// Identifies one frame among those of several takes.
struct FrameRef {
  std::size_t take = 0;
  std::size_t frame = 0;   ///< Its index in the take, counting unwritten frames too.
  float time = 0.0F;       ///< Seconds since the take's first written frame.
  bool ends_loop = false;  ///< Whether it is the first or the last frame of a take that loops.
};

/// Returns the times of the take's written frames minus `origin`, in seconds, as strictly
/// increasing floats.
std::vector<float> key_times(const Take& take, double origin);

/// Returns the times of the take's written frames in seconds, with the first at 0.
inline std::vector<float> key_times(const Take& take) {
  return key_times(take, take.times[take.first_written]);
}

/// Returns a reference to every written frame of `takes`, in order.
std::vector<FrameRef> frame_refs_of(std::span<const Take> takes);

/// All frames of the meshes that are compressed together. It does not own its rows.
struct FrameSequence {
  std::vector<Segment> segments;
  std::vector<FrameRef> frame_refs;
  std::vector<std::span<const Vec3>> rows;  ///< One for each of `frame_refs`.
};

/// Returns a view of `sequence` with only the given `segments`, which must be contiguous.
FrameSequence narrowed(const FrameSequence& sequence, std::span<const Segment> segments);

/// Returns the interpolation weight of `frame` in time, from 0 at frame `from` to 1 at frame `to`.
inline float share_at(const FrameSequence& sequence, std::size_t from, std::size_t frame,
                      std::size_t to) {
  const float start = sequence.frame_refs[from].time;
  return (sequence.frame_refs[frame].time - start) / (sequence.frame_refs[to].time - start);
}

/// Returns for each vector of a row whether it differs from `base` in any frame.
std::vector<bool> moving_vectors(const FrameSequence& sequence, std::span<const Vec3> base);

}  // namespace clothbake
