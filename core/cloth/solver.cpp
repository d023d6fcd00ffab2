#include "core/cloth/solver.h"

#include <algorithm>
#include <utility>

#include "core/cloth/joint_step.h"
#include "core/cloth/schedule.h"

namespace clothbake {
namespace {

/// The share of its error that a strut corrects in a round.
constexpr float kStrutShare = 0.5F;

/// The shares of a collider's thickness that written cloth keeps from it. Among triangles in
/// contact, a larger one would push an inner layer through an outer one.
constexpr float kSettledShare = 0.5F;
constexpr float kSettledShareInContact = 0.05F;
constexpr float kSettledShareOfSheet = 0.2F;  ///< In contact, with room for the mesh that rides.

float settled_share(const Fabric& fabric, bool is_in_contact) {
  if (!is_in_contact) return kSettledShare;
  return fabric.model->settings.is_coarse_sheet ? kSettledShareOfSheet : kSettledShareInContact;
}

/// Returns how many rounds pass between applications of the limits. With collisions it is 1,
/// because the limits must override contacts in every round.
std::size_t rounds_between_limits(const Fabric& fabric) {
  constexpr double kLimitsPerSecond = 600.0;
  if (!fabric.collision_samples.empty() || !fabric.cell_radii.empty()) return 1;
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

}  // namespace

Solver::Solver(const Fabric& fabric, const SkinTargets& skin)
    : built_(fabric),
      contact_body_(fabric.contact_mesh ? contact_body_of(fabric) : ContactBody()),
      substep_(1 / fabric.substeps_per_second),
      positions_(fabric.limits.size()),
      velocities_(fabric.limits.size()),
      skin_before_(fabric.limits.size()),
      skin_(fabric.limits.size()),
      tangle_history_(fabric.partition.slot_of.size()),
      collisions_(fabric, convex_colliders_near) {
  for (std::size_t band = 0; band < band_count(fabric.partition); ++band) read_skin(band, skin);
  for (std::size_t slot = 0; slot < fabric.inverse_masses.size(); ++slot) {
    set_vector(positions_, slot, position_at(skin_, slot));
    set_inverse_mass(positions_, slot, fabric.inverse_masses[slot]);
  }
  predictions_ = positions_;
}

void Solver::step(double seconds, const SkinTargets& skin, const Forces& forces) {
  Obstacles none;
  step(seconds, skin, forces, none);
}

void Solver::step(double seconds, const SkinTargets& skin, const Forces& forces,
                  Obstacles& obstacles) {
  begin_step({seconds, skin, forces, &obstacles});
  finish_steps(std::array{this});
}

void Solver::set_rest_shape(std::vector<Vec3> points) {
  if (!reshaped_) reshaped_ = built_;
  reshape(std::move(points), *reshaped_);
  for (std::size_t slot = 0; slot < reshaped_->inverse_masses.size(); ++slot) {
    for (std::vector<ParticleBlock>* blocks : {&positions_, &predictions_}) {
      set_inverse_mass(*blocks, slot, reshaped_->inverse_masses[slot]);
    }
  }
}

ContactBody Solver::contact_body() const {
  ContactBody body = contact_body_;
  body.facing = step_.frame.is_mirrored ? -1.0F : 1.0F;
  body.history = &tangle_history_;
  return body;
}

std::vector<Vec3> Solver::positions() const {
  std::vector<Vec3> points(built_.partition.slot_of.size());
  std::ranges::transform(built_.partition.slot_of, points.begin(),
                         [&](Index slot) { return vector_at(positions_, slot); });
  return points;
}

// The velocities of cloth that is pressed against something swing to and fro between corrections.
std::vector<Vec3> Solver::expected_positions() const {
  std::vector<Vec3> points = positions();
  for (std::size_t point = 0; point < points.size(); ++point) {
    const Index slot = built_.partition.slot_of[point];
    if (built_.inverse_masses[slot] == 0) {
      points[point] = step_.skin.positions[point];
      continue;
    }
    const Vec3 velocity =
        corrected_[1].empty()
            ? vector_at(velocities_, slot) / static_cast<float>(substep_)
            : (corrected_[0][point] - corrected_[1][point]) /
                  static_cast<float>(substep_ * static_cast<double>(kCovers * rounds_corrected_));
    points[point] += (velocity + Vec3(step_.forces.kick)) * static_cast<float>(step_.seconds);
  }
  return points;
}

std::size_t Solver::rounds_needed() const {
  const double rounds = step_.seconds * built_.substeps_per_second / kCovers;
  return static_cast<std::size_t>(std::max(std::ceil(rounds * (1 - 2e-3)), 1.0));
}

void Solver::divide_step(std::size_t rounds, bool is_in_contact) {
  const auto& [seconds, skin, forces, obstacles, frame] = step_;
  const double substep = seconds / static_cast<double>(kCovers * rounds);
  const double relative_substep = substep * built_.substeps_per_second;
  const double kept = velocity_kept(built_.material, substep) / (1 + forces.calm * substep);
  const DVec3 gain = (forces.acceleration * substep + forces.drift * (1 - kept)) * substep;
  substeps_ = {.count = kCovers * rounds,
               .between_limits = kCovers * rounds_between_limits(built_),
               .effort = static_cast<float>(relative_substep * relative_substep),
               .kept = {static_cast<float>(kept * substep / substep_), static_cast<float>(kept)},
               .gain = {gain + forces.kick * (kept * substep), gain}};
  settled_.clear();
  corrected_ = {};
  apply_drag_and_wind(seconds, substep, skin, forces);
  collisions_.set_settled_share(settled_share(built_, is_in_contact));
  collisions_.find(*obstacles, all_particles(), static_cast<float>(seconds), rounds,
                   static_cast<float>(seconds / substep_));
  substep_ = substep;
  std::swap(skin_before_, skin_);
}

void Solver::advance(std::size_t first, std::size_t end) {
  // Struts reach across bands, so all bands must have finished a round before those are solved.
  const std::size_t at_once = built_.struts.empty() ? end - first : 1;
  for (; first < end; first += at_once) {
    run_passes(
        built_.partition, kCovers * at_once, thread_tuner_,
        [&](std::size_t band, std::size_t pass) { solve_band(band, kCovers * first + pass); });
    solve_struts();
  }
}

void Solver::integrate_band(std::size_t band, std::size_t substep) {
  const Partition& partition = built_.partition;
  const auto progress = [&](std::size_t done) {
    return static_cast<float>(done) / static_cast<float>(substeps_.count);
  };
  const Particles particles = particles_of(band);
  if (substep == 0) read_skin(band, step_.skin);
  if (substep % substeps_.between_limits == 0) {
    apply_limits(particles, blocks_of(fabric().limits, partition, band),
                 blocks_of(skin_before_, partition, band), blocks_of(skin_, partition, band),
                 progress(substep), substeps_.between_limits);
  }
  const std::size_t which = substep == 0 ? 0 : 1;
  integrate(particles, substeps_.kept[which], substeps_.gain[which]);
  if (!gains_.empty()) accelerate(particles.velocities, blocks_of(gains_, partition, band));
  place_pins(band, progress(substep + 1));
}

void Solver::solve_band(std::size_t band, std::size_t substep) {
  if (band % 2 == 0) {
    if (band + 1 < band_count(built_.partition)) integrate_band(band + 1, substep);
    integrate_band(band, substep);
  }
  solve_constraints(built_, fabric().batches[substep % kCovers][band], positions_,
                    substeps_.effort);
  if (substep % kCovers == kCovers - 1) collisions_.solve(band, substep / kCovers, all_particles());
}

void Solver::solve_struts() {
  const Particles all = all_particles();
  const std::vector<Vec3>& rest = fabric().rest.points;
  for (const auto& [a, b] : built_.struts) {
    const Vec3 way = position_of(all, b) - position_of(all, a);
    const float error = glm::length(way) - glm::distance(rest[a], rest[b]);
    const Vec3 pull = unit_or(way, Vec3(0)) *
                      (kStrutShare * error / (inverse_mass_of(all, a) + inverse_mass_of(all, b)));
    push(all, a, pull * inverse_mass_of(all, a));
    push(all, b, pull * -inverse_mass_of(all, b));
  }
}

std::vector<Vec3> Solver::confine(float progress) {
  apply_limits(all_particles(), fabric().limits, skin_before_, skin_, progress, kCovers);
  return positions();
}

std::span<const Vec3> Solver::correct(std::span<const Vec3> moves, std::size_t rounds,
                                      float progress) {
  const Particles all = all_particles();
  for (std::size_t point = 0; point < moves.size(); ++point) {
    if (moves[point] != Vec3(0)) push(all, built_.partition.slot_of[point], moves[point], rounds);
  }
  rounds_corrected_ = rounds;
  corrected_[1] = std::exchange(corrected_[0], confine(progress));
  return corrected_[0];
}

void Solver::teleport(const SkinTargets& skin, const Turn& turn) {
  const Particles all = all_particles();
  std::swap(skin_before_, skin_);
  for (std::size_t band = 0; band < band_count(built_.partition); ++band) read_skin(band, skin);
  for (const Index slot : built_.partition.slot_of) {
    const Vec3 offset = position_of(all, slot) - position_at(skin_before_, slot);
    set_vector(velocities_, slot, turn * velocity_of(all, slot));
    set_vector(positions_, slot, position_at(skin_, slot) + turn * offset);
    set_vector(predictions_, slot, position_of(all, slot));
  }
  settled_.clear();
  corrected_ = {};
  tangle_history_ = TangleHistory(built_.partition.slot_of.size());
  collisions_.start_afresh();
}

// Each force is weakened as an implicit step would weaken it, so that none overshoots.
void Solver::apply_drag_and_wind(double seconds, double substep, const SkinTargets& skin,
                                 const Forces& forces) {
  gains_.clear();
  if (!forces.air && built_.drags.empty()) return;
  const Particles all = all_particles();
  const auto step = static_cast<float>(seconds);
  std::vector<Vec3> velocities(built_.inverse_masses.size(), Vec3(0));
  std::vector<Vec3> accelerations = velocities;
  for (const Index slot : built_.partition.slot_of) {
    velocities[slot] = velocity_of(all, slot) / static_cast<float>(substep_) + Vec3(forces.kick);
    if (built_.drags.empty()) continue;
    const auto [damping, follow] = built_.drags[slot];
    const Vec3 target = position_at(skin_, slot);
    const Vec3 lag =
        (skin.positions[built_.partition.point_at[slot]] - target) / step - velocities[slot];
    accelerations[slot] = ((Vec3(forces.drift) - velocities[slot]) * damping +
                           ((target - position_of(all, slot)) * follow + lag) * follow) /
                          (1 + damping * step);
  }
  if (forces.air) add_air_forces(fabric(), all, velocities, *forces.air, step, accelerations);
  gains_.resize(positions_.size());
  for (const Index slot : built_.partition.slot_of) {
    if (built_.inverse_masses[slot] == 0) continue;
    set_vector(gains_, slot, accelerations[slot] * static_cast<float>(substep * substep));
  }
}

void Solver::settle(Obstacles& obstacles) {
  if (built_.collision_samples.empty()) return;
  settled_ = positions_;
  collisions_.settle(obstacles, settled_);
}

std::vector<Vec3> Solver::offsets(float weight) const {
  std::vector<VectorBlock> blocks(positions_.size());
  limited_offsets(settled_.empty() ? positions_ : settled_, fabric().limits, skin_, weight, blocks);
  std::vector<Vec3> result;
  result.reserve(built_.partition.slot_of.size());
  for (const Index slot : built_.partition.slot_of) {
    const bool is_free = built_.inverse_masses[slot] > 0;
    result.push_back(is_free ? get_lane(blocks[slot / kBlockSize], slot % kBlockSize) : Vec3(0));
  }
  return result;
}

std::vector<float> Solver::penetrations(Obstacles& obstacles, std::span<const Vec3> points) const {
  const Partition& partition = built_.partition;
  std::vector<Vec3> by_slot(partition.point_at.size(), Vec3(0));
  for (std::size_t i = 0; i < points.size(); ++i) by_slot[partition.slot_of[i]] = points[i];
  const std::vector<float> depths = collisions_.penetrations(obstacles, by_slot);
  std::vector<float> result(points.size());
  std::ranges::transform(partition.slot_of, result.begin(),
                         [&](Index slot) { return depths[slot]; });
  return result;
}

Particles Solver::particles_of(std::size_t band) {
  const Partition& partition = built_.partition;
  return {blocks_of(positions_, partition, band), blocks_of(predictions_, partition, band),
          blocks_of(velocities_, partition, band), built_.warm_start};
}

void Solver::read_skin(std::size_t band, const SkinTargets& skin) {
  const Partition& partition = built_.partition;
  for (Index slot = partition.band_starts[band]; slot < partition.band_starts[band + 1]; ++slot) {
    const Index point = partition.point_at[slot];
    if (point == kNoIndex) break;
    SkinBlock& block = skin_[slot / kBlockSize];
    set_lane(block.position, slot % kBlockSize, skin.positions[point]);
    set_lane(block.normal, slot % kBlockSize, skin.normals[point]);
    set_lane(block.anchor, slot % kBlockSize, skin.positions[fabric().anchors[slot]]);
  }
}

void Solver::place_pins(std::size_t band, float progress) {
  for (const Index slot : built_.pinned_slots[band]) {
    const Vec3 before = position_at(skin_before_, slot);
    set_vector(positions_, slot, before + (position_at(skin_, slot) - before) * progress);
  }
}

}  // namespace clothbake
