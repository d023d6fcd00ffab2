#include "core/cloth/solver.h"

#include <algorithm>

#include "core/cloth/schedule.h"

namespace clothbake {
namespace {

/// The most rounds for which the self-collision looks ahead.
constexpr std::size_t kRoundsAhead = 5;

/// Returns how many rounds pass between applications of the limits. With collisions it is 1,
/// because the limits must override contacts in every round.
std::size_t rounds_between_limits(const Fabric& fabric) {
  constexpr double kLimitsPerSecond = 600.0;
  if (!fabric.collision_samples.empty() || !fabric.ball_radii.empty()) return 1;
  return static_cast<std::size_t>(
      std::clamp(fabric.substeps_per_second / kCovers / kLimitsPerSecond, 1.0, 2.0));
}

void solve_constraints(const Fabric& fabric, std::span<const Batch> batches,
                       std::span<ParticleBlock> positions, float effort) {
  // Key times are floats, so the effort of a normal step is only close to 1.
  if (fabric.is_stiff && effort > 0.995F) return sweep_stiff(batches, positions);
  sweep(batches, positions, effort);
}

Vec3 position_at(const std::vector<SkinBlock>& skin, std::size_t slot) {
  return get_lane(skin[slot / kBlockSize].position, slot % kBlockSize);
}

/// The run of `blocks` that belongs to `band`.
template <class Blocks>
auto blocks_of(Blocks& blocks, const Partition& partition, std::size_t band) {
  const std::size_t first = partition.band_starts[band] / kBlockSize;
  return std::span(blocks).subspan(first, partition.band_starts[band + 1] / kBlockSize - first);
}

}  // namespace

Solver::Solver(const Fabric& fabric, const SkinTargets& skin)
    : fabric_(fabric),
      substep_(1 / fabric.substeps_per_second),
      positions_(fabric.limits.size()),
      velocities_(fabric.limits.size()),
      skin_before_(fabric.limits.size()),
      skin_(fabric.limits.size()),
      collisions_(fabric),
      self_collision_(fabric) {
  for (std::size_t band = 0; band < band_count(fabric.partition); ++band) read_skin(band, skin);
  for (std::size_t slot = 0; slot < fabric.inverse_masses.size(); ++slot) {
    set_vector(positions_, slot, position_at(skin_, slot));
    positions_[slot / kBlockSize][4 * (slot % kBlockSize) + 3] = fabric.inverse_masses[slot];
  }
  predictions_ = positions_;
}

void Solver::step(double seconds, const SkinTargets& skin, const Forces& forces) {
  Obstacles none;
  step(seconds, skin, forces, none);
}

void Solver::step(double seconds, const SkinTargets& skin, const Forces& forces,
                  Obstacles& obstacles) {
  const double rounds = std::ceil(seconds * fabric_.substeps_per_second / kCovers * (1 - 2e-3));
  const std::size_t substeps = kCovers * static_cast<std::size_t>(std::max(rounds, 1.0));
  const double substep = seconds / static_cast<double>(substeps);
  const double relative_substep = substep * fabric_.substeps_per_second;
  const auto effort = static_cast<float>(relative_substep * relative_substep);

  const double kept = velocity_kept(fabric_.material, substep) / (1 + forces.calm * substep);
  const DVec3 gain = (forces.acceleration * substep + forces.drift * (1 - kept)) * substep;
  // The first substep also applies the kick, and rescales the velocities to the new substep length.
  const double first_kept = kept * substep / substep_;
  const DVec3 first_gain = gain + forces.kick * (kept * substep);
  settled_.clear();
  apply_drag_and_wind(seconds, substep, skin, forces);
  const Particles all = all_particles();
  collisions_.find(obstacles, all, static_cast<float>(seconds), substeps / kCovers,
                   static_cast<float>(seconds / substep_));

  const Partition& partition = fabric_.partition;
  const auto progress = [&](std::size_t done) {
    return static_cast<float>(done) / static_cast<float>(substeps);
  };
  const std::size_t between_limits = kCovers * rounds_between_limits(fabric_);
  std::swap(skin_before_, skin_);
  const auto move = [&](std::size_t band, std::size_t pass) {
    const Particles particles = particles_of(band);
    if (pass == 0) read_skin(band, skin);
    if (pass % between_limits == 0) {
      apply_limits(particles, blocks_of(fabric_.limits, partition, band),
                   blocks_of(skin_before_, partition, band), blocks_of(skin_, partition, band),
                   progress(pass), between_limits);
    }
    integrate(particles, static_cast<float>(pass == 0 ? first_kept : kept),
              pass == 0 ? first_gain : gain);
    if (!gains_.empty()) accelerate(particles.velocities, blocks_of(gains_, partition, band));
    place_pins(band, progress(pass + 1));
  };
  const auto solve = [&](std::size_t band, std::size_t pass) {
    if (band % 2 == 0) {
      if (band + 1 < band_count(partition)) move(band + 1, pass);
      move(band, pass);
    }
    const std::vector<Batch>& batches = fabric_.batches[pass % kCovers][band];
    solve_constraints(fabric_, batches, positions_, effort);
    if (pass % kCovers != kCovers - 1) return;
    self_collision_.solve(band, all);
    collisions_.solve(band, pass / kCovers, all);
  };
  const std::size_t stretch = fabric_.ball_radii.empty() ? substeps : kCovers * kRoundsAhead;
  for (std::size_t first = 0; first < substeps;) {
    const std::size_t end = std::min(first + stretch, substeps);
    self_collision_.find(all,
                         static_cast<float>(static_cast<double>(end - first) * substep / substep_));
    substep_ = substep;
    const std::size_t passes = self_collision_.has_far_pairs() ? kCovers : end - first;
    for (; first < end; first += passes) {
      run_passes(partition, passes, thread_tuner_,
                 [&](std::size_t band, std::size_t pass) { solve(band, first + pass); });
      self_collision_.solve_far(all);
    }
  }
}

void Solver::teleport(const SkinTargets& skin, const Turn& turn) {
  const Particles all = all_particles();
  std::swap(skin_before_, skin_);
  for (std::size_t band = 0; band < band_count(fabric_.partition); ++band) read_skin(band, skin);
  for (const Index slot : fabric_.partition.slot_of) {
    const Vec3 offset = position_of(all, slot) - position_at(skin_before_, slot);
    set_vector(velocities_, slot, turn * velocity_of(all, slot));
    set_vector(positions_, slot, position_at(skin_, slot) + turn * offset);
    set_vector(predictions_, slot, position_of(all, slot));
  }
  settled_.clear();
  collisions_.start_afresh();
}

// Each force is weakened as an implicit step would weaken it, so that none overshoots.
void Solver::apply_drag_and_wind(double seconds, double substep, const SkinTargets& skin,
                                 const Forces& forces) {
  gains_.clear();
  if (!forces.air && fabric_.drags.empty()) return;
  const Particles all = all_particles();
  const auto step = static_cast<float>(seconds);
  std::vector<Vec3> velocities(fabric_.inverse_masses.size(), Vec3(0));
  std::vector<Vec3> accelerations = velocities;
  for (const Index slot : fabric_.partition.slot_of) {
    velocities[slot] = velocity_of(all, slot) / static_cast<float>(substep_) + Vec3(forces.kick);
    if (fabric_.drags.empty()) continue;
    const auto [damping, follow] = fabric_.drags[slot];
    const Vec3 target = position_at(skin_, slot);
    const Vec3 lag =
        (skin.positions[fabric_.partition.point_at[slot]] - target) / step - velocities[slot];
    accelerations[slot] = ((Vec3(forces.drift) - velocities[slot]) * damping +
                           ((target - position_of(all, slot)) * follow + lag) * follow) /
                          (1 + damping * step);
  }
  if (forces.air) add_air_forces(fabric_, all, velocities, *forces.air, step, accelerations);
  gains_.resize(positions_.size());
  for (const Index slot : fabric_.partition.slot_of) {
    if (fabric_.inverse_masses[slot] == 0) continue;
    set_vector(gains_, slot, accelerations[slot] * static_cast<float>(substep * substep));
  }
}

void Solver::settle(Obstacles& obstacles) {
  if (fabric_.collision_samples.empty()) return;
  settled_ = positions_;
  collisions_.settle(obstacles, settled_);
}

std::vector<Vec3> Solver::offsets(float weight) const {
  std::vector<VectorBlock> blocks(positions_.size());
  limited_offsets(settled_.empty() ? positions_ : settled_, fabric_.limits, skin_, weight, blocks);
  std::vector<Vec3> result;
  result.reserve(fabric_.partition.slot_of.size());
  for (const Index slot : fabric_.partition.slot_of) {
    const bool is_free = fabric_.inverse_masses[slot] > 0;
    result.push_back(is_free ? get_lane(blocks[slot / kBlockSize], slot % kBlockSize) : Vec3(0));
  }
  return result;
}

std::vector<float> Solver::penetrations(Obstacles& obstacles, std::span<const Vec3> points) const {
  const Partition& partition = fabric_.partition;
  std::vector<Vec3> by_slot(partition.point_at.size(), Vec3(0));
  for (std::size_t i = 0; i < points.size(); ++i) by_slot[partition.slot_of[i]] = points[i];
  const std::vector<float> depths = collisions_.penetrations(obstacles, by_slot);
  std::vector<float> result(points.size());
  std::ranges::transform(partition.slot_of, result.begin(),
                         [&](Index slot) { return depths[slot]; });
  return result;
}

Particles Solver::particles_of(std::size_t band) {
  const Partition& partition = fabric_.partition;
  return {blocks_of(positions_, partition, band), blocks_of(predictions_, partition, band),
          blocks_of(velocities_, partition, band), fabric_.warm_start};
}

void Solver::read_skin(std::size_t band, const SkinTargets& skin) {
  const Partition& partition = fabric_.partition;
  for (Index slot = partition.band_starts[band]; slot < partition.band_starts[band + 1]; ++slot) {
    const Index point = partition.point_at[slot];
    if (point == kNoIndex) break;
    SkinBlock& block = skin_[slot / kBlockSize];
    set_lane(block.position, slot % kBlockSize, skin.positions[point]);
    set_lane(block.normal, slot % kBlockSize, skin.normals[point]);
    set_lane(block.anchor, slot % kBlockSize, skin.positions[fabric_.anchors[slot]]);
  }
}

void Solver::place_pins(std::size_t band, float progress) {
  for (const Index slot : fabric_.pinned_slots[band]) {
    const Vec3 before = position_at(skin_before_, slot);
    set_vector(positions_, slot, before + (position_at(skin_, slot) - before) * progress);
  }
}

}  // namespace clothbake
