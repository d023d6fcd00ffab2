#include "core/cloth/collisions.h"

#include <algorithm>
#include <utility>

#include "core/base/processor.h"

namespace clothbake {
namespace {

// Cloth leaves what it started in at this share of its depth a second, or else at this many m/s.
constexpr float kEasingRate = 3.0F;
constexpr float kEasingSpeed = 0.06F;

constexpr float kFastestParting = 0.3F;  ///< m/s that a correction gives it at most.
constexpr float kSlopeFromPins = 0.5F;   ///< Metres that it rises for each metre from a buried pin.
constexpr float kDeepestStart = 0.1F;  ///< Metres. Deeper inside a mesh, cloth does not notice it.
constexpr float kMargin = 0.004F;      ///< Metres, for motion that was not foreseen.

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

/// The corners share the correction as they would an impulse there.
void push(const Particles& all, const Probe& probe, const Vec3& correction) {
  if (probe.weights.x == 1) return push(all, probe.slots[0], correction);
  Vec3 shares = probe.weights;
  for (int i = 0; i < 3; ++i)
    shares[i] *= inverse_mass_of(all, probe.slots[static_cast<std::size_t>(i)]);
  shares /= glm::dot(shares, probe.weights);
  for (int i = 0; i < 3; ++i)
    push(all, probe.slots[static_cast<std::size_t>(i)], correction * shares[i]);
}

}  // namespace

/// The obstacles that are near some points, and how one of those stands to them.
class Collisions::Search {
 public:
  /// `region` holds the points' paths through the step.
  Search(const Obstacles& obstacles, std::span<const Shell* const> shells,
         std::span<const CapsuleField> fields, const Bounds& region)
      : obstacles_(obstacles), fields_(fields) {
    const Vec3 middle = (region.min + region.max) / 2.0F;
    for (Index i = 0; i < obstacles.capsules.size(); ++i) {
      const auto& [before, after, touch] = obstacles.capsules[i];
      const float motion = std::sqrt(
          std::max(squared_length(after.from - before.from), squared_length(after.to - before.to)));
      if (fields[i].gap(middle).distance <
          diagonal(region) / 2 + motion + touch.thickness + kMargin) {
        capsules_.push_back(i);
      }
    }
    std::ranges::copy_if(shells, std::back_inserter(shells_), [&](const Shell* shell) {
      return overlap(grown(shell->swept(), shell->touch().thickness + kMargin), region);
    });
  }

  [[nodiscard]] bool is_empty() const {
    return capsules_.empty() && shells_.empty() && obstacles_.planes.empty();
  }

  /// Calls `visit(gap, motion, touch, capsule)` for each obstacle; for a mesh, only if it can come
  /// within `reach` of the point.
  template <class Visit>
  void around(const Vec3& point, float reach, const Visit& visit) const {
    for (const Index i : capsules_) {
      const auto& [before, after, touch] = obstacles_.capsules[i];
      const Gap gap = fields_[i].gap(point);
      visit(gap, glm::mix(after.from - before.from, after.to - before.to, gap.along), touch, i);
    }
    for (const auto& [before, after, touch] : obstacles_.planes) {
      const float distance = glm::dot(point - before.point, before.normal);
      const float then = glm::dot(point - after.point, after.normal);
      const Vec3 slide = after.point - before.point;
      visit({distance, after.normal},
            slide + after.normal * (distance - then - glm::dot(slide, after.normal)), touch,
            kNoIndex);
    }
    for (const Shell* shell : shells_) {
      const auto meeting =
          shell->meet(point, reach + shell->longest_motion() + shell->touch().thickness);
      if (meeting) visit(meeting->gap, meeting->motion, shell->touch(), kNoIndex);
    }
  }

  /// How far the point is within the obstacles' thickness; 0 if it is clear.
  [[nodiscard]] float depth(const Vec3& point) const {
    float deepest = 0.0F;
    around(point, kDeepestStart, [&](const Gap& gap, const Vec3&, const Touch& touch, Index) {
      deepest = std::max(deepest, touch.thickness - gap.distance);
    });
    return deepest;
  }

  /// Lists what the probe at `point` may touch as it moves by `motion`, if it may be `depth`
  /// inside.
  void add_contacts(const Probe& probe, const Vec3& point, const Vec3& motion, float depth,
                    std::vector<Contact>& contacts) const {
    const float reach = glm::length(motion) + depth + 4 * kMargin;
    around(point, reach, [&](const Gap& gap, const Vec3& other, const Touch& touch, Index capsule) {
      const float clearance = touch.thickness - depth;
      const float approach = std::max(glm::dot(other - motion, gap.normal), 0.0F);
      if (gap.distance - clearance > approach + glm::distance(other, motion) / 2 + kMargin) return;
      contacts.push_back({&probe, capsule, gap.normal, glm::dot(point, gap.normal) - gap.distance,
                          other, clearance, touch.friction});
    });
  }

 private:
  const Obstacles& obstacles_;
  std::span<const CapsuleField> fields_;
  std::vector<Index> capsules_;
  std::vector<const Shell*> shells_;
};

Collisions::Collisions(const Fabric& fabric)
    : fabric_(&fabric),
      pin_depths_(fabric.inverse_masses.size(), 0.0F),
      found_(fabric.probes.size()),
      contacts_(2 * part_count(fabric.partition)) {
  for (const std::vector<Probe>& probes : fabric.probes) {
    start_depths_.emplace_back(probes.size(), 0.0F);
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
  std::vector<Bounds> regions(found_.size());
  Bounds whole;
  for (std::size_t block = 0; block < found_.size(); ++block) {
    for (const Probe& probe : fabric_->probes[block]) {
      include(regions[block], position_of(all, probe));
      include(regions[block], position_of(all, probe) + velocity_of(all, probe) * reach);
    }
    include(whole, regions[block]);
  }
  std::vector<const Shell*> shells;
  for (Shell& shell : obstacles.shells) {
    if (shell.prepare(grown(whole, kDeepestStart))) shells.push_back(&shell);
  }
  Bounds around_pins;
  for (const Index pin : pins_) include(around_pins, position_of(all, pin));
  const Search near_pins(obstacles, shells, fields_, pins_.empty() ? whole : around_pins);
  for (const Index pin : pins_) pin_depths_[pin] = near_pins.depth(position_of(all, pin));

  const bool is_fresh = std::exchange(is_fresh_, false);
  const std::size_t blocks_per_thread = shells.empty() ? 2048 : 16;
#pragma omp parallel for schedule(dynamic, 8) if (threads_for(found_.size(), blocks_per_thread) > 1)
  for (std::size_t block = 0; block < found_.size(); ++block) {
    found_[block].clear();
    const Search search(obstacles, shells, fields_, regions[block]);
    const std::vector<Probe>& probes = fabric_->probes[block];
    if (search.is_empty()) std::ranges::fill(start_depths_[block], 0.0F);
    for (std::size_t i = 0; i < probes.size() && !search.is_empty(); ++i) {
      const Probe& probe = probes[i];

      const Vec3 point = position_of(all, probe);
      float& depth = start_depths_[block][i];
      if (is_fresh || depth > 0) {
        depth = std::min(is_fresh ? kInfinity : depth, search.depth(point));
        depth = std::max(depth - std::max(kEasingRate * depth, kEasingSpeed) * seconds, 0.0F);
      }
      const float by_pin = probe.pin == kNoIndex
                               ? 0.0F
                               : pin_depths_[probe.pin] - kSlopeFromPins * probe.pin_distance;
      search.add_contacts(probe, point, velocity_of(all, probe) * reach, std::max(depth, by_pin),
                          found_[block]);
    }
  }

  for (std::vector<Contact>& list : contacts_) list.clear();
  for (const std::vector<Contact>& list : found_) {
    for (const Contact& contact : list) {
      const auto [lowest, highest] = std::ranges::minmax(contact.probe->slots);
      contacts_[common_node(fabric_->partition, lowest, highest)].push_back(contact);
    }
  }
}

void Collisions::solve(std::size_t node, std::size_t round, const Particles& all) const {
  const float share = 1 / static_cast<float>(rounds_);
  const float progress = static_cast<float>(round + 1) * share;
  for (const Contact& contact : contacts_[node]) {
    const Vec3 point = position_of(all, *contact.probe);
    const Gap gap =
        contact.capsule != kNoIndex
            ? fields_[(round + 1) * capsule_count_ + contact.capsule].gap(point)
            : Gap{glm::dot(point - contact.motion * progress, contact.normal) - contact.height,
                  contact.normal};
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
