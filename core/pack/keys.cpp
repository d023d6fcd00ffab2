#include "core/pack/keys.h"

#include "core/base/cancellation.h"

namespace clothbake {
namespace {

/// Of a blended direction. A shorter one would magnify the rounding of the keys.
constexpr float kShortestBlend = 0.95F;

bool restores_frame(const Reel& reel, std::size_t from, std::size_t frame, std::size_t to,
                    const Margin& margin) {
  const float share = share_at(reel, from, frame, to);
  for (const Segment& segment : reel.segments) {
    for (std::size_t i = segment.first; i < segment.first + segment.count; ++i) {
      const Vec3& wanted = reel.rows[frame][i];
      const Vec3 blend = reel.rows[from][i] + (reel.rows[to][i] - reel.rows[from][i]) * share;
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

bool restores(const Reel& reel, std::size_t from, std::size_t to, const Margin& margin) {
  throw_if_cancelled();
  for (std::size_t frame = from + 1; frame < to; ++frame) {
    if (!restores_frame(reel, from, frame, to, margin)) return false;
  }
  return true;
}

/// Strides double until one fails, and are then halved.
std::size_t next_key(const Reel& reel, std::size_t from, std::size_t last, const Margin& margin) {
  std::size_t good = from + 1;
  std::size_t bad = last + 1;
  while (good + 1 < bad) {
    const std::size_t trial = bad > last ? std::min(2 * good - from, last) : (good + bad) / 2;
    (restores(reel, from, trial, margin) ? good : bad) = trial;
  }
  return good;
}

}  // namespace

std::vector<Index> choose_keys(const Reel& reel, const Margin& margin) {
  std::vector<Index> keys;
  for (std::size_t frame = 0; frame < reel.cues.size(); ++frame) {
    const auto end = std::ranges::upper_bound(reel.cues, reel.cues[frame].take, {}, &Cue::take);
    const auto last = static_cast<std::size_t>(end - reel.cues.begin()) - 1;
    keys.push_back(static_cast<Index>(frame));
    while (frame < last) {
      frame = next_key(reel, frame, last, margin);
      keys.push_back(static_cast<Index>(frame));
    }
  }
  return keys;
}

}  // namespace clothbake
