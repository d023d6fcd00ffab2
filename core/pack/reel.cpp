#include "core/pack/reel.h"

#include <algorithm>

namespace clothbake {

std::vector<float> key_times(const Take& take, double origin) {
  std::vector<float> times;
  for (const double time : std::span(take.times).subspan(take.first_written)) {
    const float earliest = times.empty() ? 0.0F : std::nextafter(times.back(), kInfinity);
    times.push_back(std::max(static_cast<float>(time - origin), earliest));
  }
  return times;
}

std::vector<Cue> cues_of(std::span<const Take> takes) {
  std::vector<Cue> cues;
  for (std::size_t take = 0; take < takes.size(); ++take) {
    const std::size_t first = cues.size();
    std::size_t frame = takes[take].first_written;
    for (const float time : key_times(takes[take])) cues.push_back({take, frame++, time});
    cues[first].ends_loop = cues.back().ends_loop = takes[take].loops;
  }
  return cues;
}

Reel narrowed(const Reel& reel, std::span<const Segment> segments) {
  Reel part{{segments.begin(), segments.end()}, reel.cues, reel.rows};
  const std::size_t first = segments.front().first;
  const std::size_t width = segments.back().first + segments.back().count - first;
  for (Segment& segment : part.segments) segment.first -= first;
  for (std::span<const Vec3>& row : part.rows) row = row.subspan(first, width);
  return part;
}

std::vector<bool> moving_vectors(const Reel& reel, std::span<const Vec3> base) {
  std::vector<bool> moves(base.size(), false);
  for (const std::span<const Vec3> row : reel.rows) {
    for (std::size_t i = 0; i < base.size(); ++i) {
      if (!moves[i] && row[i] != base[i]) moves[i] = true;
    }
  }
  return moves;
}

}  // namespace clothbake
