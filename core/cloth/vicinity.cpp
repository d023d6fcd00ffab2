#include "core/cloth/vicinity.h"

#include <algorithm>

namespace clothbake {
namespace {

constexpr float kDeepestStart = 0.1F;  ///< Metres. Deeper inside a mesh, cloth does not notice it.

// A written particle is moved out of at most this many obstacles, and by this many metres.
constexpr int kSettlingAttempts = 8;
constexpr float kFurthestSettling = 0.02F;

}  // namespace

std::vector<const Shell*> shells_near(const Bounds& cloth, Obstacles& obstacles) {
  std::vector<const Shell*> shells;
  for (Shell& shell : obstacles.shells) {
    if (shell.prepare(grown(cloth, kDeepestStart))) shells.push_back(&shell);
  }
  return shells;
}

Vicinity::Vicinity(const Obstacles& obstacles, std::span<const Shell* const> shells,
                   std::span<const CapsuleField> fields, const Bounds& region)
    : obstacles_(obstacles), fields_(fields) {
  capsules_.reserve(obstacles.capsules.size());
  const Vec3 middle = (region.min + region.max) / 2.0F;
  for (Index i = 0; i < obstacles.capsules.size(); ++i) {
    const auto& [before, after, touch] = obstacles.capsules[i];
    const float motion = std::sqrt(
        std::max(squared_length(after.from - before.from), squared_length(after.to - before.to)));
    if (fields[i].gap(middle).distance <
        diagonal(region) / 2 + motion + touch.thickness + kUnforeseenMotion) {
      capsules_.push_back(
          {i, std::max(before.from_radius, before.to_radius) + touch.thickness + 1.5F * motion});
    }
  }
  std::ranges::copy_if(shells, std::back_inserter(shells_), [&](const Shell* shell) {
    return overlap(grown(shell->swept(), shell->touch().thickness + kUnforeseenMotion), region);
  });
}

template <class Visit>
void Vicinity::around_flats(const Vec3& point, float reach, const Visit& visit) const {
  for (const auto& [before, after, touch] : obstacles_.planes) {
    const float distance = glm::dot(point - before.point, before.normal);
    const float then = glm::dot(point - after.point, after.normal);
    const Vec3 slide = after.point - before.point;
    visit({distance, after.normal},
          slide + after.normal * (distance - then - glm::dot(slide, after.normal)), touch);
  }
  for (const Shell* shell : shells_) {
    const auto meeting =
        shell->meet(point, reach + shell->longest_motion() + shell->touch().thickness);
    if (meeting) visit(meeting->gap, meeting->motion, shell->touch());
  }
}

template <class Visit>
void Vicinity::around(const Vec3& point, float reach, const Visit& visit) const {
  for (const auto& [i, radius] : capsules_) {
    visit(fields_[i].gap(point), obstacles_.capsules[i].touch);
  }
  around_flats(point, reach,
               [&](const Gap& gap, const Vec3&, const Touch& touch) { visit(gap, touch); });
}

float Vicinity::penetration(const Vec3& point) const {
  float deepest = 0.0F;
  around(point, kDeepestStart,
         [&](const Gap& gap, const Touch&) { deepest = std::max(deepest, -gap.distance); });
  return deepest;
}

float Vicinity::depth(const Vec3& point) const {
  float deepest = 0.0F;
  around(point, kDeepestStart, [&](const Gap& gap, const Touch& touch) {
    deepest = std::max(deepest, touch.thickness - gap.distance);
  });
  return deepest;
}

Vec3 Vicinity::way_out(const Vec3& point, float depth) const {
  Vec3 place = point;
  for (int attempt = 0; attempt < kSettlingAttempts; ++attempt) {
    Gap worst;
    around(place, kFurthestSettling + depth, [&](const Gap& gap, const Touch& touch) {
      const float room = gap.distance - touch.thickness / 2 + depth;
      if (room < worst.distance) worst = {room, gap.normal};
    });
    if (worst.distance > -1e-5F) break;
    place -= worst.normal * worst.distance;
  }
  const float length = glm::distance(point, place);
  return length <= kFurthestSettling ? place : glm::mix(point, place, kFurthestSettling / length);
}

void Vicinity::add_contacts(const ProbeBlock& block, std::vector<Contact>& contacts) const {
  add_capsule_contacts(block, capsules_, obstacles_.capsules, fields_, contacts);
  if (shells_.empty() && obstacles_.planes.empty()) return;
  for (std::size_t i = 0; i < block.probes.size(); ++i) {
    const Vec3 point = get_lane(block.points, i);
    const Vec3 motion = get_lane(block.motions, i);
    const float reach = glm::length(motion) + block.depths[i] + 4 * kUnforeseenMotion;
    around_flats(point, reach, [&](const Gap& gap, const Vec3& other, const Touch& touch) {
      const float clearance = touch.thickness - block.depths[i];
      const float closing = closing_bound(other - motion, gap.normal);
      if (gap.distance - clearance > closing) return;
      contacts.push_back({&block.probes[i], kNoIndex, gap.normal,
                          glm::dot(point, gap.normal) - gap.distance, other, clearance,
                          touch.friction, 1 / closing, (gap.distance - clearance) / closing});
    });
  }
}

}  // namespace clothbake
