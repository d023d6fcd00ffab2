#pragma once

#include "core/bake/takes.h"
#include "core/pack/layout.h"

namespace clothbake {

/// A frame among those of several takes.
struct Cue {
  std::size_t take = 0;
  std::size_t frame = 0;   ///< Among the take's, written or not.
  float time = 0.0F;       ///< Seconds into the take's written frames.
  bool ends_loop = false;  ///< Whether it is the first or the last of a take that loops.
};

/// The times of the take's written frames, less `origin`, as floats that strictly rise.
std::vector<float> key_times(const Take& take, double origin);

/// The same from 0.
inline std::vector<float> key_times(const Take& take) {
  return key_times(take, take.times[take.first_written]);
}

/// Every written frame of `takes`.
std::vector<Cue> cues_of(std::span<const Take> takes);

/// All frames of some meshes, which are to be packed together. It does not own its rows.
struct Reel {
  std::vector<Segment> segments;
  std::vector<Cue> cues;
  std::vector<std::span<const Vec3>> rows;  ///< One for each cue.
};

/// The part of `reel` that has only these of its segments, which must be side by side.
Reel narrowed(const Reel& reel, std::span<const Segment> segments);

/// How far a player is from frame `from` to frame `to` when it shows `frame`.
inline float share_at(const Reel& reel, std::size_t from, std::size_t frame, std::size_t to) {
  const float start = reel.cues[from].time;
  return (reel.cues[frame].time - start) / (reel.cues[to].time - start);
}

/// For each vector of a row, whether any frame has it otherwise than `base` does.
std::vector<bool> moving_vectors(const Reel& reel, std::span<const Vec3> base);

}  // namespace clothbake
