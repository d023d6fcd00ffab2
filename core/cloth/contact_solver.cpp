#include "core/cloth/contact_solver.h"

#include <algorithm>

#include "core/base/processor.h"

namespace clothbake {
namespace {

// Cloth that starts inside a collider is eased out at this fraction of its depth per second, or at
// this many m/s if that is faster.
constexpr float kEasingRate = 3.0F;
constexpr float kEasingSpeed = 0.06F;

/// Near a pin inside a collider, the allowed depth falls by this many metres per metre from the
/// pin.
constexpr float kSlopeFromPins = 0.5F;

bool is_worth_threads(std::size_t blocks, std::span<const MeshCollider* const> mesh_colliders) {
  return threads_for(blocks, mesh_colliders.empty() ? 2048 : 16) > 1;
}

template <class ValueAt>
Vec3 at_sample(const CollisionSample& sample, const ValueAt& value_at) {
  if (sample.weights.x == 1) return value_at(sample.slots[0]);
  return value_at(sample.slots[0]) * sample.weights.x +
         value_at(sample.slots[1]) * sample.weights.y +
         value_at(sample.slots[2]) * sample.weights.z;
}

Vec3 position_of(const Particles& all, const CollisionSample& sample) {
  return at_sample(sample, [&](Index slot) { return position_of(all, slot); });
}

Vec3 velocity_of(const Particles& all, const CollisionSample& sample) {
  return at_sample(sample, [&](Index slot) { return velocity_of(all, slot); });
}

/// Interpolates the samples' positions and motions from the particles'. Returns the bounds of their
/// paths through the step.
Bounds place_samples(std::span<const Vec3> points, std::span<const Vec3> motions,
                     std::span<SampleBlock> blocks) {
  Bounds region;
  for (SampleBlock& block : blocks) {
    for (std::size_t i = 0; i < block.collision_samples.size(); ++i) {
      const Vec3 point =
          at_sample(block.collision_samples[i], [&](Index slot) { return points[slot]; });
      const Vec3 motion =
          at_sample(block.collision_samples[i], [&](Index slot) { return motions[slot]; });
      set_lane(block.points, i, point);
      set_lane(block.motions, i, motion);
      include(region, point);
      include(region, point + motion);
    }
  }
  return region;
}

/// Moves a sample by `correction`, which its corners share as they would an impulse at that point.
void push(const Particles& all, const CollisionSample& sample, const Vec3& correction) {
  if (sample.weights.x == 1) return push(all, sample.slots[0], correction);
  Vec3 shares = sample.weights;
  for (int i = 0; i < 3; ++i) {
    shares[i] *= inverse_mass_of(all, sample.slots[static_cast<std::size_t>(i)]);
  }
  shares /= glm::dot(shares, sample.weights);
  for (int i = 0; i < 3; ++i) {
    push(all, sample.slots[static_cast<std::size_t>(i)], correction * shares[i]);
  }
}

/// Returns the depth in metres that the sample's rest pose or its nearest pin allows it.
float allowed_depth(const CollisionSample& sample, std::span<const float> pin_depths) {
  if (sample.pin == kNoIndex) return sample.rest_depth;
  return std::max(sample.rest_depth, pin_depths[sample.pin] - kSlopeFromPins * sample.pin_distance);
}

}  // namespace

ContactSolver::ContactSolver(const Fabric& fabric, MeshChoice meshes_near)
    : fabric_(&fabric),
      meshes_near_(meshes_near),
      pin_depths_(fabric.inverse_masses.size(), 0.0F),
      found_(fabric.collision_samples.size()),
      contacts_(band_count(fabric.partition)) {
  for (const std::vector<CollisionSample>& collision_samples : fabric.collision_samples) {
    start_depths_.emplace_back(collision_samples.size(), 0.0F);
    std::vector<SampleBlock>& blocks = sample_blocks_.emplace_back();
    for (std::size_t first = 0; first < collision_samples.size(); first += kBlockSize) {
      blocks.push_back(
          {std::span(collision_samples)
               .subspan(first, std::min(kBlockSize, collision_samples.size() - first))});
    }
    for (const CollisionSample& sample : collision_samples) pins_.push_back(sample.pin);
  }
  std::ranges::sort(pins_);
  pins_.erase(std::unique(pins_.begin(), pins_.end()), pins_.end());
  std::erase(pins_, kNoIndex);
}

void ContactSolver::find(Obstacles& obstacles, const Particles& all, float seconds,
                         std::size_t rounds, float reach) {
  if (found_.empty()) return;
  rounds_ = rounds;
  fastest_parting_ = kFastestParting * seconds / static_cast<float>(rounds);
  capsule_count_ = obstacles.capsules.size();
  fields_.clear();
  for (std::size_t round = 0; round <= rounds; ++round) {
    for (const auto& [before, after, contact_material] : obstacles.capsules) {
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
    regions[block] = place_samples(points_, motions_, sample_blocks_[block]);
    include(whole, regions[block]);
  }
  const std::vector<const MeshCollider*> mesh_colliders = meshes_near_(whole, obstacles);
  Bounds around_pins;
  for (const Index pin : pins_) include(around_pins, position_of(all, pin));
  const NearbyColliders near_pins(obstacles, mesh_colliders, fields_,
                                  pins_.empty() ? whole : around_pins);
  for (const Index pin : pins_) pin_depths_[pin] = near_pins.depth(position_of(all, pin));

#pragma omp parallel for schedule(dynamic, 8) if (is_worth_threads(found_.size(), mesh_colliders))
  for (std::size_t block = 0; block < found_.size(); ++block) {
    find_in_block(block, NearbyColliders(obstacles, mesh_colliders, fields_, regions[block]),
                  seconds);
  }
  is_fresh_ = false;

  for (std::vector<Contact>& list : contacts_) list.clear();
  for (const std::vector<Contact>& list : found_) {
    for (const Contact& contact : list) {
      contacts_[band_of(fabric_->partition, std::ranges::min(contact.sample->slots))].push_back(
          contact);
    }
  }
}

void ContactSolver::find_in_block(std::size_t block, const NearbyColliders& nearby, float seconds) {
  found_[block].clear();
  if (nearby.is_empty()) {
    std::ranges::fill(start_depths_[block], 0.0F);
    return;
  }
  const std::vector<CollisionSample>& collision_samples = fabric_->collision_samples[block];
  for (std::size_t i = 0; i < collision_samples.size(); ++i) {
    SampleBlock& own = sample_blocks_[block][i / kBlockSize];
    float& depth = start_depths_[block][i];
    if (is_fresh_ || depth > 0) {
      depth = std::min(is_fresh_ ? kInfinity : depth,
                       nearby.depth(get_lane(own.points, i % kBlockSize)));
      depth = std::max(depth - std::max(kEasingRate * depth, kEasingSpeed) * seconds, 0.0F);
    }
    own.depths[i % kBlockSize] = std::max(depth, allowed_depth(collision_samples[i], pin_depths_));
  }
  for (const SampleBlock& own : sample_blocks_[block]) nearby.add_contacts(own, found_[block]);
}

template <class PointAt, class WithAll, class Visit>
void ContactSolver::for_each_particle(Obstacles& obstacles, MeshChoice meshes_near,
                                      const PointAt& point_at, const WithAll& with_all,
                                      const Visit& visit) const {
  if (rounds_ == 0) return;
  std::vector<CapsuleField> fields;
  for (Moving<Capsule>& capsule : obstacles.capsules) {
    fields.emplace_back(capsule.before = capsule.after);
  }
  for (Moving<Plane>& plane : obstacles.planes) plane.before = plane.after;
  for (MeshCollider& mesh_collider : obstacles.mesh_colliders) mesh_collider.stop();
  std::vector<Bounds> regions(found_.size());
  Bounds whole;
  for (const Index slot : fabric_->partition.slot_of) {
    include(regions[slot / kBlockSize], point_at(slot));
    include(whole, point_at(slot));
  }
  const std::vector<const MeshCollider*> mesh_colliders = meshes_near(whole, obstacles);
  with_all(NearbyColliders(obstacles, mesh_colliders, fields, whole));
#pragma omp parallel for schedule(dynamic, 8) if (is_worth_threads(found_.size(), mesh_colliders))
  for (std::size_t block = 0; block < found_.size(); ++block) {
    const NearbyColliders nearby(obstacles, mesh_colliders, fields, regions[block]);
    const std::vector<CollisionSample>& collision_samples = fabric_->collision_samples[block];
    for (std::size_t i = 0; i < collision_samples.size() && !nearby.is_empty(); ++i) {
      if (collision_samples[i].weights.x == 1) {
        visit(nearby, collision_samples[i], start_depths_[block][i]);
      }
    }
  }
}

void ContactSolver::settle(Obstacles& obstacles, std::span<ParticleBlock> positions) const {
  const auto point_at = [&](Index slot) { return vector_at(positions, slot); };
  for_each_particle(
      obstacles, meshes_near_, point_at, [](const NearbyColliders&) {},
      [&](const NearbyColliders& nearby, const CollisionSample& sample, float depth) {
        const float allowed = std::max(depth, allowed_depth(sample, pin_depths_));
        set_vector(positions, sample.slots[0],
                   nearby.way_out(point_at(sample.slots[0]), allowed, settled_share_));
      });
}

std::vector<float> ContactSolver::penetrations(Obstacles& obstacles,
                                               std::span<const Vec3> points) const {
  std::vector<float> depths(points.size(), 0.0F);
  std::vector<float> pin_depths = pin_depths_;
  for_each_particle(
      obstacles, mesh_colliders_near, [&](Index slot) { return points[slot]; },
      [&](const NearbyColliders& nearby) {
        for (const Index pin : pins_) {
          pin_depths[pin] = std::max(pin_depths[pin], nearby.depth(points[pin]));
        }
      },
      [&](const NearbyColliders& nearby, const CollisionSample& sample, float /*depth*/) {
        depths[sample.slots[0]] =
            nearby.penetration(points[sample.slots[0]]) - allowed_depth(sample, pin_depths);
      });
  return depths;
}

void ContactSolver::solve(std::size_t band, std::size_t round, const Particles& all) {
  const float share = 1 / static_cast<float>(rounds_);
  const float progress = static_cast<float>(round + 1) * share;
  for (Contact& contact : contacts_[band]) {
    if (progress < contact.earliest) continue;
    const Vec3 point = position_of(all, *contact.sample);
    const Gap gap =
        contact.capsule != kNoIndex
            ? fields_[(round + 1) * capsule_count_ + contact.capsule].gap(point)
            : Gap{glm::dot(point - contact.motion * progress, contact.normal) - contact.height,
                  contact.normal};
    contact.earliest = progress + (gap.distance - contact.clearance) * contact.pace;
    if (gap.distance >= contact.clearance) continue;
    Vec3 slide =
        velocity_of(all, *contact.sample) * static_cast<float>(kCovers) - contact.motion * share;
    const float parting = glm::dot(slide, gap.normal);
    // Where pins or limits hold the cloth inside, a full correction would only shake it.
    const float depth = std::min(contact.clearance - gap.distance, fastest_parting_ - parting);
    if (depth <= 0) continue;
    slide -= gap.normal * parting;
    const float held = std::min(contact.friction * depth / (glm::length(slide) + 1e-12F), 1.0F);
    push(all, *contact.sample, gap.normal * depth - slide * held);
  }
}

}  // namespace clothbake
