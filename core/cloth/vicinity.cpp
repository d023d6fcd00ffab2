#include "core/cloth/vicinity.h"

#include <algorithm>

namespace clothbake {
namespace {

constexpr float kDeepestStart = 0.1F;  ///< Metres. Deeper inside a mesh, cloth does not notice it.
constexpr float kMargin = 0.004F;      ///< Metres, for motion that was not foreseen.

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

template <class Visit>
void Vicinity::around(const Vec3& point, float reach, const Visit& visit) const {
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

float Vicinity::depth(const Vec3& point) const {
  float deepest = 0.0F;
  around(point, kDeepestStart, [&](const Gap& gap, const Vec3&, const Touch& touch, Index) {
    deepest = std::max(deepest, touch.thickness - gap.distance);
  });
  return deepest;
}

Vec3 Vicinity::way_out(const Vec3& point, float depth) const {
  Vec3 place = point;
  for (int attempt = 0; attempt < kSettlingAttempts; ++attempt) {
    Gap worst;
    around(place, kFurthestSettling + depth,
           [&](const Gap& gap, const Vec3&, const Touch& touch, Index) {
             const float room = gap.distance - touch.thickness / 2 + depth;
             if (room < worst.distance) worst = {room, gap.normal};
           });
    if (worst.distance > -1e-5F) break;
    place -= worst.normal * worst.distance;
  }
  const float length = glm::distance(point, place);
  return length <= kFurthestSettling ? place : glm::mix(point, place, kFurthestSettling / length);
}

void Vicinity::add_contacts(const Probe& probe, const Vec3& point, const Vec3& motion, float depth,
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

}  // namespace clothbake
