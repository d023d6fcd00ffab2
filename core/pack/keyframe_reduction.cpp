#include "core/pack/keyframe_reduction.h"

#include "core/base/cancellation.h"

namespace clothbake {
namespace {

/// The least relative length of an interpolated direction. A shorter one would magnify the
/// keyframes' quantisation error.
constexpr float kShortestBlend = 0.95F;

bool restores_frame(const FrameSequence& sequence, std::size_t from, std::size_t frame,
                    std::size_t to, const Tolerance& margin) {
  const float share = share_at(sequence, from, frame, to);
  for (const Segment& segment : sequence.segments) {
    for (std::size_t i = segment.first; i < segment.first + segment.count; ++i) {
      const Vec3& wanted = sequence.rows[frame][i];
      const Vec3 blend =
          sequence.rows[from][i] + (sequence.rows[to][i] - sequence.rows[from][i]) * share;
      const bool is_near =
          is_direction(segment)
              ? squared_sine(wanted, blend) <= margin.sine * margin.sine &&
                    squared_length(blend) >=
                        kShortestBlend * kShortestBlend * squared_length(wanted)
              : squared_length(blend - wanted) <= margin.distance * margin.distance;
      if (!is_near) return false;
    }
  }
  return true;
}

bool restores(const FrameSequence& sequence, std::size_t from, std::size_t to,
              const Tolerance& margin) {
  throw_if_cancelled();
  for (std::size_t frame = from + 1; frame < to; ++frame) {
    if (!restores_frame(sequence, from, frame, to, margin)) return false;
  }
  return true;
}

/// Returns a far frame, up to `last`, that can be the next keyframe after `from`. The stride
/// doubles until it fails, and a binary search follows.
std::size_t next_key(const FrameSequence& sequence, std::size_t from, std::size_t last,
                     const Tolerance& margin) {
  std::size_t good = from + 1;
  std::size_t bad = last + 1;
  while (good + 1 < bad) {
    const std::size_t trial = bad > last ? std::min(2 * good - from, last) : (good + bad) / 2;
    (restores(sequence, from, trial, margin) ? good : bad) = trial;
  }
  return good;
}

}  // namespace

std::vector<Index> choose_keys(const FrameSequence& sequence, const Tolerance& margin) {
  std::vector<Index> keys;
  for (std::size_t frame = 0; frame < sequence.frame_refs.size(); ++frame) {
    const auto end = std::ranges::upper_bound(sequence.frame_refs, sequence.frame_refs[frame].take,
                                              {}, &FrameRef::take);
    const auto last = static_cast<std::size_t>(end - sequence.frame_refs.begin()) - 1;
    keys.push_back(static_cast<Index>(frame));
    while (frame < last) {
      frame = next_key(sequence, frame, last, margin);
      keys.push_back(static_cast<Index>(frame));
    }
  }
  return keys;
}

}  // namespace clothbake
