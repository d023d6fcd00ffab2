#pragma once

#include <span>
#include <vector>

#include "core/base/block.h"
#include "core/cloth/fabric.h"
#include "core/cloth/obstacles.h"

namespace clothbake {

constexpr float kUnforeseenMotion = 0.004F;  ///< Metres in a step.

/// Up to a block of probes at the start of a step.
struct ProbeBlock {
  std::span<const Probe> probes;
  VectorBlock points;
  VectorBlock motions;  ///< Over the step, if nothing acts on them.
  FloatBlock depths{};  ///< How far each may be inside.
};

/// A probe and the capsule, or else the flat piece of an obstacle, that it may touch.
struct Contact {
  const Probe* probe;
  Index capsule = kNoIndex;
  Vec3 normal{0};          ///< Of the piece, as is the next.
  float height = 0.0F;     ///< Along its normal, at the start of the step.
  Vec3 motion{0};          ///< Of the obstacle there, over the step.
  float clearance = 0.0F;  ///< The least distance that is allowed, which may be negative.
  float friction = 0.0F;
  float pace = 0.0F;  ///< The share of the step that the two need, at least, to close in by 1 m.
  float earliest = 0.0F;  ///< The share of the step before which they cannot touch.
};

/// The most that a probe closes in on an obstacle in a step. `motion` is the obstacle's less its
/// own.
inline float closing_bound(const Vec3& motion, const Vec3& normal) {
  return std::max(glm::dot(motion, normal), 0.0F) + glm::length(motion) / 2 + kUnforeseenMotion;
}

struct NearCapsule {
  Index number;
  float
      radius;  ///< Its larger one, with its thickness and all that its own motion may close in by.
};

/// Lists the block's contacts with the `chosen` capsules, which `fields` have at the step's start.
void add_capsule_contacts(const ProbeBlock& block, std::span<const NearCapsule> chosen,
                          std::span<const Moving<Capsule>> capsules,
                          std::span<const CapsuleField> fields, std::vector<Contact>& contacts);

}  // namespace clothbake
