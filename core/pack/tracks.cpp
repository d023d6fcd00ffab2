#include "core/pack/tracks.h"

#include <xxhash.h>

#include <unordered_map>

#include "core/base/cancellation.h"

namespace clothbake {
namespace {

constexpr std::size_t kTracksAtOnce = 32;

Vec3 vector_at(const Dense& matrix, std::size_t track, std::size_t frame) {
  const float* x = matrix.data() + 3 * track * matrix.rows() + frame;
  return {x[0], x[matrix.rows()], x[2 * matrix.rows()]};
}

}  // namespace

Tracks find_tracks(const FrameSequence& sequence, std::span<const Vec3> base) {
  std::vector<std::uint64_t> hashes(base.size(), 0);
  const auto mix_in = [&](std::span<const Vec3> row) {
    throw_if_cancelled();
    for (std::size_t i = 0; i < row.size(); ++i) {
      const Vec3 vector = row[i] + 0.0F;  // -0 becomes 0.
      hashes[i] = XXH3_64bits_withSeed(&vector, sizeof(vector), hashes[i]);
    }
  };
  mix_in(base);
  std::ranges::for_each(sequence.rows, mix_in);

  const std::vector<bool> moves = moving_vectors(sequence, base);
  Tracks tracks{.track_of = std::vector(base.size(), kNoIndex)};
  for (const bool wants_directions : {false, true}) {
    tracks.positions = tracks.vectors.size();
    std::unordered_map<std::uint64_t, Index> seen;
    for (const Segment& segment : sequence.segments) {
      for (std::size_t i = segment.first; i < segment.first + segment.count; ++i) {
        if (is_direction(segment) != wants_directions || !moves[i]) continue;
        const auto [entry, is_new] = seen.try_emplace(hashes[i], tracks.vectors.size());
        if (is_new) tracks.vectors.push_back(static_cast<Index>(i));
        tracks.track_of[i] = entry->second;
      }
    }
  }
  return tracks;
}

Tracks sample_of(const Tracks& tracks, std::size_t count) {
  Tracks sample;
  for (std::size_t i = 0; i < tracks.vectors.size(); i += tracks.vectors.size() / count + 1) {
    sample.vectors.push_back(tracks.vectors[i]);
    if (i < tracks.positions) ++sample.positions;
  }
  return sample;
}

Motion motion_of(const FrameSequence& sequence, const Tracks& tracks) {
  const std::size_t frames = sequence.rows.size();
  Motion motion{{frames, 3 * tracks.vectors.size()}, {}, tracks.positions};
  for (const Index vector : tracks.vectors) {
    throw_if_cancelled();
    DVec3 sum(0);
    for (const std::span<const Vec3> row : sequence.rows) sum += row[vector];
    const Vec3 mean = sum / static_cast<double>(frames);
    for (int axis = 0; axis < 3; ++axis) {
      std::ranges::transform(
          sequence.rows,
          motion.deviations.column(3 * motion.means.size() + static_cast<std::size_t>(axis))
              .begin(),
          [&](std::span<const Vec3> row) { return row[vector][axis] - mean[axis]; });
    }
    motion.means.push_back(mean);
  }
  return motion;
}

Tolerance error_of(const Motion& motion, const Dense& weights, const Dense& shapes,
                   std::size_t depth, std::span<const Vec3> shifts, const Tolerance& enough) {
  Tolerance squares;
  Tolerance error;
  const std::size_t tracks = motion.means.size();
  for (std::size_t first = 0; first < tracks && is_within(error, enough); first += kTracksAtOnce) {
    throw_if_cancelled();
    const std::size_t count = std::min(kTracksAtOnce, tracks - first);
    const Dense product = partial_product(weights, shapes, depth, 3 * first, 3 * count);
    for (std::size_t track = first; track < first + count; ++track) {
      const Vec3 shift = shifts.empty() ? Vec3(0) : shifts[track];
      const Vec3& mean = motion.means[track];
      for (std::size_t frame = 0; frame < weights.rows(); ++frame) {
        const Vec3 wanted = vector_at(motion.deviations, track, frame);
        const Vec3 found = vector_at(product, track - first, frame) + shift;
        if (track < motion.positions) {
          squares.distance = std::max(squares.distance, squared_length(found - wanted));
        } else {
          squares.sine = std::max(squares.sine, squared_sine(mean + wanted, mean + found));
        }
      }
    }
    error = {std::sqrt(squares.distance), std::min(std::sqrt(squares.sine), 1.0F)};
  }
  return error;
}

}  // namespace clothbake
