#include "core/cloth/collisions.h"

#include <algorithm>

#include "core/base/processor.h"

namespace clothbake {
namespace {

// Cloth leaves what it started in at this share of its depth a second, or else at this many m/s.
constexpr float kEasingRate = 3.0F;
constexpr float kEasingSpeed = 0.06F;

constexpr float kFastestParting = 0.3F;  ///< m/s that a correction gives it at most.
constexpr float kSlopeFromPins = 0.5F;   ///< Metres that it rises for each metre from a buried pin.

bool is_worth_threads(std::size_t blocks, std::span<const Shell* const> shells) {
  return threads_for(blocks, shells.empty() ? 2048 : 16) > 1;
}

template <class ValueAt>
Vec3 at_probe(const Probe& probe, const ValueAt& value_at) {
  if (probe.weights.x == 1) return value_at(probe.slots[0]);
  return value_at(probe.slots[0]) * probe.weights.x + value_at(probe.slots[1]) * probe.weights.y +
         value_at(probe.slots[2]) * probe.weights.z;
}

Vec3 position_of(const Particles& all, const Probe& probe) {
  return at_probe(probe, [&](Index slot) { return position_of(all, slot); });
}

Vec3 velocity_of(const Particles& all, const Probe& probe) {
  return at_probe(probe, [&](Index slot) { return velocity_of(all, slot); });
}

/// Returns the bounds of their paths through the step.
Bounds place_probes(std::span<const Vec3> points, std::span<const Vec3> motions,
                    std::span<ProbeBlock> blocks) {
  Bounds region;
  for (ProbeBlock& block : blocks) {
    for (std::size_t i = 0; i < block.probes.size(); ++i) {
      const Vec3 point = at_probe(block.probes[i], [&](Index slot) { return points[slot]; });
      const Vec3 motion = at_probe(block.probes[i], [&](Index slot) { return motions[slot]; });
      set_lane(block.points, i, point);
      set_lane(block.motions, i, motion);
      include(region, point);
      include(region, point + motion);
    }
  }
  return region;
}

/// The corners share the correction as they would an impulse there.
void push(const Particles& all, const Probe& probe, const Vec3& correction) {
  if (probe.weights.x == 1) return push(all, probe.slots[0], correction);
  Vec3 shares = probe.weights;
  for (int i = 0; i < 3; ++i) {
    shares[i] *= inverse_mass_of(all, probe.slots[static_cast<std::size_t>(i)]);
  }
  shares /= glm::dot(shares, probe.weights);
  for (int i = 0; i < 3; ++i) {
    push(all, probe.slots[static_cast<std::size_t>(i)], correction * shares[i]);
  }
}

}  // namespace

Collisions::Collisions(const Fabric& fabric)
    : fabric_(&fabric),
      pin_depths_(fabric.inverse_masses.size(), 0.0F),
      found_(fabric.probes.size()),
      contacts_(band_count(fabric.partition)) {
  for (const std::vector<Probe>& probes : fabric.probes) {
    start_depths_.emplace_back(probes.size(), 0.0F);
    std::vector<ProbeBlock>& blocks = probes_.emplace_back();
    for (std::size_t first = 0; first < probes.size(); first += kBlockSize) {
      blocks.push_back(
          {std::span(probes).subspan(first, std::min(kBlockSize, probes.size() - first))});
    }
    for (const Probe& probe : probes) pins_.push_back(probe.pin);
  }
  std::ranges::sort(pins_);
  pins_.erase(std::unique(pins_.begin(), pins_.end()), pins_.end());
  std::erase(pins_, kNoIndex);
}

void Collisions::find(Obstacles& obstacles, const Particles& all, float seconds, std::size_t rounds,
                      float reach) {
  if (found_.empty()) return;
  rounds_ = rounds;
  fastest_parting_ = kFastestParting * seconds / static_cast<float>(rounds);
  capsule_count_ = obstacles.capsules.size();
  fields_.clear();
  for (std::size_t round = 0; round <= rounds; ++round) {
    for (const auto& [before, after, touch] : obstacles.capsules) {
      fields_.emplace_back(
          mix(before, after, static_cast<float>(round) / static_cast<float>(rounds)));
    }
  }
  points_.resize(pin_depths_.size());
  motions_.resize(pin_depths_.size());
  for (std::size_t slot = 0; slot < points_.size(); ++slot) {
    points_[slot] = position_of(all, slot);
    motions_[slot] = velocity_of(all, slot) * reach;
  }
  std::vector<Bounds> regions(found_.size());
  Bounds whole;
  for (std::size_t block = 0; block < found_.size(); ++block) {
    regions[block] = place_probes(points_, motions_, probes_[block]);
    include(whole, regions[block]);
  }
  const std::vector<const Shell*> shells = shells_near(whole, obstacles);
  Bounds around_pins;
  for (const Index pin : pins_) include(around_pins, position_of(all, pin));
  const Vicinity near_pins(obstacles, shells, fields_, pins_.empty() ? whole : around_pins);
  for (const Index pin : pins_) pin_depths_[pin] = near_pins.depth(position_of(all, pin));

#pragma omp parallel for schedule(dynamic, 8) if (is_worth_threads(found_.size(), shells))
  for (std::size_t block = 0; block < found_.size(); ++block) {
    find_in_block(block, Vicinity(obstacles, shells, fields_, regions[block]), seconds);
  }
  is_fresh_ = false;

  for (std::vector<Contact>& list : contacts_) list.clear();
  for (const std::vector<Contact>& list : found_) {
    for (const Contact& contact : list) {
      contacts_[band_of(fabric_->partition, std::ranges::min(contact.probe->slots))].push_back(
          contact);
    }
  }
}

float Collisions::depth_by_pin(const Probe& probe) const {
  return probe.pin == kNoIndex ? 0.0F
                               : pin_depths_[probe.pin] - kSlopeFromPins * probe.pin_distance;
}

void Collisions::find_in_block(std::size_t block, const Vicinity& vicinity, float seconds) {
  found_[block].clear();
  if (vicinity.is_empty()) {
    std::ranges::fill(start_depths_[block], 0.0F);
    return;
  }
  const std::vector<Probe>& probes = fabric_->probes[block];
  for (std::size_t i = 0; i < probes.size(); ++i) {
    ProbeBlock& own = probes_[block][i / kBlockSize];
    float& depth = start_depths_[block][i];
    if (is_fresh_ || depth > 0) {
      depth = std::min(is_fresh_ ? kInfinity : depth,
                       vicinity.depth(get_lane(own.points, i % kBlockSize)));
      depth = std::max(depth - std::max(kEasingRate * depth, kEasingSpeed) * seconds, 0.0F);
    }
    own.depths[i % kBlockSize] = std::max(depth, depth_by_pin(probes[i]));
  }
  for (const ProbeBlock& own : probes_[block]) vicinity.add_contacts(own, found_[block]);
}

template <class PointAt, class Visit>
void Collisions::for_each_particle(Obstacles& obstacles, const PointAt& point_at,
                                   const Visit& visit) const {
  if (rounds_ == 0) return;
  std::vector<CapsuleField> fields;
  for (Moving<Capsule>& capsule : obstacles.capsules) {
    fields.emplace_back(capsule.before = capsule.after);
  }
  for (Moving<Plane>& plane : obstacles.planes) plane.before = plane.after;
  for (Shell& shell : obstacles.shells) shell.stop();
  std::vector<Bounds> regions(found_.size());
  Bounds whole;
  for (const Index slot : fabric_->partition.slot_of) {
    include(regions[slot / kBlockSize], point_at(slot));
    include(whole, point_at(slot));
  }
  const std::vector<const Shell*> shells = shells_near(whole, obstacles);
#pragma omp parallel for schedule(dynamic, 8) if (is_worth_threads(found_.size(), shells))
  for (std::size_t block = 0; block < found_.size(); ++block) {
    const Vicinity vicinity(obstacles, shells, fields, regions[block]);
    const std::vector<Probe>& probes = fabric_->probes[block];
    for (std::size_t i = 0; i < probes.size() && !vicinity.is_empty(); ++i) {
      if (probes[i].weights.x == 1) visit(vicinity, probes[i], start_depths_[block][i]);
    }
  }
}

void Collisions::settle(Obstacles& obstacles, std::span<ParticleBlock> positions) const {
  const auto point_at = [&](Index slot) { return vector_at(positions, slot); };
  for_each_particle(
      obstacles, point_at, [&](const Vicinity& vicinity, const Probe& probe, float depth) {
        set_vector(
            positions, probe.slots[0],
            vicinity.way_out(point_at(probe.slots[0]), std::max(depth, depth_by_pin(probe))));
      });
}

std::vector<float> Collisions::penetrations(Obstacles& obstacles,
                                            std::span<const Vec3> points) const {
  std::vector<float> depths(points.size(), 0.0F);
  for_each_particle(
      obstacles, [&](Index slot) { return points[slot]; },
      [&](const Vicinity& vicinity, const Probe& probe, float /*depth*/) {
        depths[probe.slots[0]] =
            vicinity.penetration(points[probe.slots[0]]) - std::max(depth_by_pin(probe), 0.0F);
      });
  return depths;
}

void Collisions::solve(std::size_t band, std::size_t round, const Particles& all) {
  const float share = 1 / static_cast<float>(rounds_);
  const float progress = static_cast<float>(round + 1) * share;
  for (Contact& contact : contacts_[band]) {
    if (progress < contact.earliest) continue;
    const Vec3 point = position_of(all, *contact.probe);
    const Gap gap =
        contact.capsule != kNoIndex
            ? fields_[(round + 1) * capsule_count_ + contact.capsule].gap(point)
            : Gap{glm::dot(point - contact.motion * progress, contact.normal) - contact.height,
                  contact.normal};
    contact.earliest = progress + (gap.distance - contact.clearance) * contact.pace;
    if (gap.distance >= contact.clearance) continue;
    Vec3 slide =
        velocity_of(all, *contact.probe) * static_cast<float>(kCovers) - contact.motion * share;
    const float parting = glm::dot(slide, gap.normal);
    // Where pins or limits hold the cloth inside, a full correction would only shake it.
    const float depth = std::min(contact.clearance - gap.distance, fastest_parting_ - parting);
    if (depth <= 0) continue;
    slide -= gap.normal * parting;
    const float held = std::min(contact.friction * depth / (glm::length(slide) + 1e-12F), 1.0F);
    push(all, *contact.probe, gap.normal * depth - slide * held);
  }
}

}  // namespace clothbake
