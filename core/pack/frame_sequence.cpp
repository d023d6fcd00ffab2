#include "core/pack/frame_sequence.h"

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

std::vector<FrameRef> frame_refs_of(std::span<const Take> takes) {
  std::vector<FrameRef> frame_refs;
  for (std::size_t take = 0; take < takes.size(); ++take) {
    const std::size_t first = frame_refs.size();
    std::size_t frame = takes[take].first_written;
    for (const float time : key_times(takes[take])) frame_refs.push_back({take, frame++, time});
    frame_refs[first].ends_loop = frame_refs.back().ends_loop = takes[take].loops;
  }
  return frame_refs;
}

FrameSequence narrowed(const FrameSequence& sequence, std::span<const Segment> segments) {
  FrameSequence part{{segments.begin(), segments.end()}, sequence.frame_refs, sequence.rows};
  const std::size_t first = segments.front().first;
  const std::size_t width = segments.back().first + segments.back().count - first;
  for (Segment& segment : part.segments) segment.first -= first;
  for (std::span<const Vec3>& row : part.rows) row = row.subspan(first, width);
  return part;
}

std::vector<bool> moving_vectors(const FrameSequence& sequence, std::span<const Vec3> base) {
  std::vector<bool> moves(base.size(), false);
  for (const std::span<const Vec3> row : sequence.rows) {
    for (std::size_t i = 0; i < base.size(); ++i) {
      if (!moves[i] && row[i] != base[i]) moves[i] = true;
    }
  }
  return moves;
}

}  // namespace clothbake
