#include "core/cloth/solver.h"

#include <algorithm>

#include "core/cloth/schedule.h"

namespace clothbake {
namespace {

/// The most rounds for which the self-collision looks ahead.
constexpr std::size_t kRoundsAhead = 5;

Vec3 position_at(const std::vector<SkinBlock>& skin, std::size_t slot) {
  return get_lane(skin[slot / kBlockSize].position, slot % kBlockSize);
}

/// The run of `blocks` that belongs to `part`.
template <class Blocks>
auto blocks_of(Blocks& blocks, const Partition& partition, std::size_t part) {
  const std::size_t first = partition.part_starts[part] / kBlockSize;
  return std::span(blocks).subspan(first, partition.part_starts[part + 1] / kBlockSize - first);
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
  for (std::size_t part = 0; part < part_count(fabric.partition); ++part) read_skin(part, skin);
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
  // The first substep also takes the kick, and brings the velocities to its own unit.
  const double first_kept = kept * substep / substep_;
  const DVec3 first_gain = gain + forces.kick * (kept * substep);
  settled_.clear();
  find_gains(seconds, substep, skin, forces);
  const Particles all = all_particles();
  collisions_.find(obstacles, all, static_cast<float>(seconds), substeps / kCovers,
                   static_cast<float>(seconds / substep_));

  const Partition& partition = fabric_.partition;
  const auto progress = [&](std::size_t done) {
    return static_cast<float>(done) / static_cast<float>(substeps);
  };
  std::swap(skin_before_, skin_);
  const auto solve = [&](std::size_t node, std::size_t pass) {
    if (node >= part_count(partition)) {
      const std::size_t part = node - part_count(partition);
      const Particles particles = particles_of(part);
      if (pass == 0) read_skin(part, skin);
      if (pass % kCovers == 0) {
        apply_limits(particles, blocks_of(fabric_.limits, partition, part),
                     blocks_of(skin_before_, partition, part), blocks_of(skin_, partition, part),
                     progress(pass));
      }
      integrate(particles, static_cast<float>(pass == 0 ? first_kept : kept),
                pass == 0 ? first_gain : gain);
      if (!gains_.empty()) accelerate(particles.velocities, blocks_of(gains_, partition, part));
      place_pins(part, progress(pass + 1));
    }
    sweep(fabric_.batches[pass % kCovers][node], positions_, effort);
    if (pass % kCovers != kCovers - 1) return;
    self_collision_.solve(node, all);
    collisions_.solve(node, pass / kCovers, all);
  };
  const std::size_t stretch = fabric_.ball_radii.empty() ? substeps : kCovers * kRoundsAhead;
  for (std::size_t first = 0; first < substeps; first += stretch) {
    const std::size_t passes = std::min(stretch, substeps - first);
    self_collision_.find(all, static_cast<float>(static_cast<double>(passes) * substep / substep_));
    substep_ = substep;
    run_passes(partition, passes, throttle_,
               [&](std::size_t node, std::size_t pass) { solve(node, first + pass); });
  }
}

void Solver::carry(const SkinTargets& skin, const Turn& turn) {
  const Particles all = all_particles();
  std::swap(skin_before_, skin_);
  for (std::size_t part = 0; part < part_count(fabric_.partition); ++part) read_skin(part, skin);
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
void Solver::find_gains(double seconds, double substep, const SkinTargets& skin,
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
  if (fabric_.probes.empty()) return;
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

Particles Solver::particles_of(std::size_t part) {
  const Partition& partition = fabric_.partition;
  return {blocks_of(positions_, partition, part), blocks_of(predictions_, partition, part),
          blocks_of(velocities_, partition, part)};
}

void Solver::read_skin(std::size_t part, const SkinTargets& skin) {
  const Partition& partition = fabric_.partition;
  for (Index slot = partition.part_starts[part]; slot < partition.part_starts[part + 1]; ++slot) {
    const Index point = partition.point_at[slot];
    if (point == kNoIndex) break;
    SkinBlock& block = skin_[slot / kBlockSize];
    set_lane(block.position, slot % kBlockSize, skin.positions[point]);
    set_lane(block.normal, slot % kBlockSize, skin.normals[point]);
    set_lane(block.anchor, slot % kBlockSize, skin.positions[fabric_.anchors[slot]]);
  }
}

void Solver::place_pins(std::size_t part, float progress) {
  for (const Index slot : fabric_.pinned_slots[part]) {
    const Vec3 before = position_at(skin_before_, slot);
    set_vector(positions_, slot, before + (position_at(skin_, slot) - before) * progress);
  }
}

}  // namespace clothbake
