#include "core/cloth/relaxation.h"

#include "core/cloth/batch_layout.h"
#include "core/cloth/schedule.h"
#include "core/cloth/slots.h"

namespace clothbake {
namespace {

// These were fitted to skirts and capes of 10,000 to 240,000 vertices.
constexpr double kRelaxedCompression = 0.55;  ///< The fraction of an edge's shortfall to mend.
constexpr double kRelaxedBending = 0.02;      ///< The fraction of a hinge's error to mend.
/// The fraction of a sweep's motion that the next starts with.
constexpr float kKeptMotion = 0.7F;

/// Puts a band's points, at rest, into `particles`, which are that band's.
void start_band(const Relaxation& relaxation, std::size_t band, std::span<const Vec3> skin,
                std::span<const Vec3> offsets, const Particles& particles) {
  const Index first = relaxation.partition.band_starts[band];
  for (std::size_t i = 0; i < particles.positions.size() * kBlockSize; ++i) {
    const Index point = relaxation.partition.point_at[first + i];
    set_vector(particles.positions, i, point == kNoIndex ? Vec3(0) : skin[point] + offsets[point]);
    set_inverse_mass(particles.positions, i, relaxation.inverse_masses[first + i]);
  }
  std::ranges::copy(particles.positions, particles.predictions.begin());
  std::ranges::fill(particles.velocities, ParticleBlock());
}

/// Adds the moves of a band's points to their offsets. `positions` has all slots.
void finish_band(const Relaxation& relaxation, std::size_t band, std::span<const Vec3> skin,
                 std::span<const ParticleBlock> positions, float weight, std::span<Vec3> offsets) {
  const Partition& partition = relaxation.partition;
  const float furthest = relaxation.settings.furthest_move;
  for (Index slot = partition.band_starts[band]; partition.point_at[slot] != kNoIndex; ++slot) {
    const Index point = partition.point_at[slot];
    const Vec3 move = vector_at(positions, slot) - (skin[point] + offsets[point]);
    const float squared = squared_length(move);
    float share = weight * relaxation.shares[slot];
    if (squared > furthest * furthest) share *= furthest / std::sqrt(squared);
    if (std::isfinite(squared)) offsets[point] += move * share;
  }
}

}  // namespace

Relaxation make_relaxation(Surface rest, std::span<const Limits> limits,
                           const RelaxationSettings& settings) {
  sort_triangles(rest.triangles);
  Relaxation relaxation{settings, make_partition(rest)};
  const std::vector<float> areas = point_areas(rest);
  for (const Index point : relaxation.partition.point_at) {
    const bool is_free = point != kNoIndex && !is_pinned(limits[point]);
    relaxation.inverse_masses.push_back(is_free ? 1 / areas[point] : 0);
    relaxation.shares.push_back(is_free ? limits[point].share : 0);
  }
  rest = in_slot_order(rest, relaxation.partition);
  const auto constraints_of = [&](const Quad& quad) {
    return make_relaxing_constraints(quad, {rest.points, relaxation.inverse_masses},
                                     kRelaxedCompression, kRelaxedBending);
  };
  std::ranges::transform(make_covers(rest), relaxation.batches.begin(), [&](const auto& cover) {
    return batch_cover(relaxation.partition, cover, relaxation.inverse_masses, constraints_of);
  });
  return relaxation;
}

void Relaxer::relax(const Relaxation& relaxation, std::span<const Vec3> skin, float weight,
                    std::span<Vec3> offsets) {
  const Partition& partition = relaxation.partition;
  for (std::vector<ParticleBlock>* blocks : {&positions_, &predictions_, &velocities_}) {
    blocks->resize(std::max(blocks->size(), partition.block_bands.size()));
  }
  const auto advance = [&](std::size_t band, std::size_t pass) {
    const Particles particles{blocks_of(positions_, partition, band),
                              blocks_of(predictions_, partition, band),
                              blocks_of(velocities_, partition, band)};
    if (pass == 0) return start_band(relaxation, band, skin, offsets, particles);
    integrate(particles, kKeptMotion, Vec3(0));
  };
  const std::size_t sweeps = relaxation.settings.sweeps;
  run_passes(partition, sweeps + 1, thread_tuner_, [&](std::size_t band, std::size_t pass) {
    if (pass == sweeps) return finish_band(relaxation, band, skin, positions_, weight, offsets);
    if (band % 2 == 0) {
      if (band + 1 < band_count(partition)) advance(band + 1, pass);
      advance(band, pass);
    }
    sweep_stiff(relaxation.batches[pass % kCovers][band], positions_);
  });
}

}  // namespace clothbake
