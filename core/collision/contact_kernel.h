// Defines the contacts that the contact solver corrects, and declares the SIMD kernel that finds
// them between collision samples and capsules.
#pragma once

#include <span>
#include <vector>

#include "core/base/block.h"
#include "core/collision/collision_sample.h"
#include "core/collision/obstacles.h"

namespace clothbake {

/// The margin for motion that velocities do not predict, in metres a step.
constexpr float kUnforeseenMotion = 0.004F;

/// Holds up to `kBlockSize` collision samples, with their positions at the start of a step.
struct SampleBlock {
  std::span<const CollisionSample> collision_samples;
  VectorBlock points;
  VectorBlock motions;  ///< Each sample's motion over the step, if no force acts on it.
  FloatBlock depths{};  ///< How many metres each sample is allowed inside a collider.
};

/// Pairs a collision sample with a collider that it may touch during the step: either a capsule, or
/// a plane, which also stands for the nearest part of a mesh collider.
struct Contact {
  const CollisionSample* sample;
  /// The index into `Obstacles::capsules`, or kNoIndex for a plane.
  Index capsule = kNoIndex;
  Vec3 normal{0};  ///< The plane's normal; unused for a capsule.
  /// The plane's offset along its normal at the start of the step, in metres.
  float height = 0.0F;
  Vec3 motion{0};          ///< The collider's motion at the contact, over the step.
  float clearance = 0.0F;  ///< The smallest distance allowed, in metres; it may be negative.
  float friction = 0.0F;
  float pace = 0.0F;      ///< The least fraction of the step in which the gap can shrink by 1 m.
  float earliest = 0.0F;  ///< The fraction of the step before which the two cannot touch.
};

/// Returns the most, in metres, that the gap between a sample and a collider can shrink in a step.
/// `motion` is the collider's motion minus the sample's.
inline float closing_bound(const Vec3& motion, const Vec3& normal) {
  return std::max(glm::dot(motion, normal), 0.0F) + glm::length(motion) / 2 + kUnforeseenMotion;
}

/// Identifies a capsule that passed the broad phase, by its index into `Obstacles::capsules`.
struct NearCapsule {
  Index number;
  /// The larger radius in metres, plus the thickness and a margin for the capsule's own motion.
  float radius;
};

/// Appends the block's possible contacts with the `chosen` capsules to `contacts`. `fields` holds
/// the capsules' distance fields at the start of the step.
void add_capsule_contacts(const SampleBlock& block, std::span<const NearCapsule> chosen,
                          std::span<const Moving<Capsule>> capsules,
                          std::span<const CapsuleField> fields, std::vector<Contact>& contacts);

}  // namespace clothbake
