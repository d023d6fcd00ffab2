#include "core/collision/nearby_colliders.h"

#include <algorithm>

namespace clothbake {
namespace {

/// Metres. Cloth deeper than this inside a mesh collider does not detect it.
constexpr float kDeepestStart = 0.1F;

// `way_out` pushes a point at most this many times, and by at most this many metres in all.
constexpr int kSettlingAttempts = 8;
constexpr float kFurthestSettling = 0.02F;

std::vector<const MeshCollider*> prepare_near(const Bounds& cloth, Obstacles& obstacles,
                                              bool must_be_convex) {
  std::vector<const MeshCollider*> near;
  for (MeshCollider& each : obstacles.mesh_colliders) {
    if (must_be_convex && each.sides() != MeshCollider::Sides::kConvex) continue;
    if (each.prepare(grown(cloth, kDeepestStart))) near.push_back(&each);
  }
  return near;
}

}  // namespace

std::vector<const MeshCollider*> mesh_colliders_near(const Bounds& cloth, Obstacles& obstacles) {
  return prepare_near(cloth, obstacles, false);
}

std::vector<const MeshCollider*> convex_colliders_near(const Bounds& cloth, Obstacles& obstacles) {
  return prepare_near(cloth, obstacles, true);
}

NearbyColliders::NearbyColliders(const Obstacles& obstacles,
                                 std::span<const MeshCollider* const> mesh_colliders,
                                 std::span<const CapsuleField> fields, const Bounds& region)
    : obstacles_(obstacles), fields_(fields) {
  capsules_.reserve(obstacles.capsules.size());
  const Vec3 middle = (region.min + region.max) / 2.0F;
  for (Index i = 0; i < obstacles.capsules.size(); ++i) {
    const auto& [before, after, contact_material] = obstacles.capsules[i];
    const float motion = std::sqrt(
        std::max(squared_length(after.from - before.from), squared_length(after.to - before.to)));
    if (fields[i].gap(middle).distance <
        diagonal(region) / 2 + motion + contact_material.thickness + kUnforeseenMotion) {
      capsules_.push_back({i, std::max(before.from_radius, before.to_radius) +
                                  contact_material.thickness + 1.5F * motion});
    }
  }
  std::ranges::copy_if(
      mesh_colliders, std::back_inserter(mesh_colliders_), [&](const MeshCollider* mesh_collider) {
        return overlap(grown(mesh_collider->swept(),
                             mesh_collider->contact_material().thickness + kUnforeseenMotion),
                       region);
      });
}

template <class Visit>
void NearbyColliders::around_flats(const Vec3& point, float reach, const Visit& visit) const {
  for (const auto& [before, after, contact_material] : obstacles_.planes) {
    const float distance = glm::dot(point - before.point, before.normal);
    const float then = glm::dot(point - after.point, after.normal);
    const Vec3 slide = after.point - before.point;
    visit({distance, after.normal},
          slide + after.normal * (distance - then - glm::dot(slide, after.normal)),
          contact_material);
  }
  for (const MeshCollider* mesh_collider : mesh_colliders_) {
    const auto meeting =
        mesh_collider->meet(point, reach + mesh_collider->longest_motion() +
                                       mesh_collider->contact_material().thickness);
    if (meeting) visit(meeting->gap, meeting->motion, mesh_collider->contact_material());
  }
}

template <class Visit>
void NearbyColliders::around(const Vec3& point, float reach, const Visit& visit) const {
  for (const auto& [i, radius] : capsules_) {
    visit(fields_[i].gap(point), obstacles_.capsules[i].contact_material);
  }
  around_flats(point, reach,
               [&](const Gap& gap, const Vec3&, const ContactMaterial& contact_material) {
                 visit(gap, contact_material);
               });
}

float NearbyColliders::penetration(const Vec3& point) const {
  float deepest = 0.0F;
  around(point, kDeepestStart, [&](const Gap& gap, const ContactMaterial&) {
    deepest = std::max(deepest, -gap.distance);
  });
  return deepest;
}

float NearbyColliders::depth(const Vec3& point) const {
  float deepest = 0.0F;
  around(point, kDeepestStart, [&](const Gap& gap, const ContactMaterial& contact_material) {
    deepest = std::max(deepest, contact_material.thickness - gap.distance);
  });
  return deepest;
}

Vec3 NearbyColliders::way_out(const Vec3& point, float depth, float share) const {
  Vec3 place = point;
  for (int attempt = 0; attempt < kSettlingAttempts; ++attempt) {
    Gap worst;
    around(place, kFurthestSettling + depth,
           [&](const Gap& gap, const ContactMaterial& contact_material) {
             const float room = gap.distance - contact_material.thickness * share + depth;
             if (room < worst.distance) worst = {room, gap.normal};
           });
    if (worst.distance > -1e-5F) break;
    place -= worst.normal * worst.distance;
  }
  const float length = glm::distance(point, place);
  return length <= kFurthestSettling ? place : glm::mix(point, place, kFurthestSettling / length);
}

void NearbyColliders::add_contacts(const SampleBlock& block, std::vector<Contact>& contacts) const {
  add_capsule_contacts(block, capsules_, obstacles_.capsules, fields_, contacts);
  if (mesh_colliders_.empty() && obstacles_.planes.empty()) return;
  for (std::size_t i = 0; i < block.collision_samples.size(); ++i) {
    const Vec3 point = get_lane(block.points, i);
    const Vec3 motion = get_lane(block.motions, i);
    const float reach = glm::length(motion) + block.depths[i] + 4 * kUnforeseenMotion;
    around_flats(point, reach,
                 [&](const Gap& gap, const Vec3& other, const ContactMaterial& contact_material) {
                   const float clearance = contact_material.thickness - block.depths[i];
                   const float closing = closing_bound(other - motion, gap.normal);
                   if (gap.distance - clearance > closing) return;
                   contacts.push_back({&block.collision_samples[i], kNoIndex, gap.normal,
                                       glm::dot(point, gap.normal) - gap.distance, other, clearance,
                                       contact_material.friction, 1 / closing,
                                       (gap.distance - clearance) / closing});
                 });
  }
}

}  // namespace clothbake
