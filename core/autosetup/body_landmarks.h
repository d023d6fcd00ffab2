// Finds the legs, trunk, arms and head of an upright character from where its bones are and what
// they carry. It reads no names, and does not depend on which way the character faces.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/autosetup/character_surface.h"

namespace clothbake {

enum class BodyRegion { kTrunk, kLeg, kFoot, kArm, kHand, kHead };

inline bool is_of_arm(BodyRegion region) {
  return region == BodyRegion::kArm || region == BodyRegion::kHand;
}

/// The line through the joints of a limb or of the spine, in metres in the bind pose.
struct BodyAxis {
  std::vector<Vec3> joints;  ///< At least one, in their order along `direction`.
  Vec3 direction{0, 1, 0};   ///< At unit length.
};

/// Returns the place on the axis that is level with `point`. Past its ends, the axis runs straight
/// along its direction.
Vec3 centre_beside(const BodyAxis& axis, const Vec3& point);

struct BodyLandmarks {
  /// The height in metres of an adult with these shoulders, so that a cartoon's large head or a
  /// tall hat does not change the scale of the rules.
  float height = 0.0F;
  // The heights of the hip joints, the shoulder joints and the head's joint.
  float hips = 0.0F;
  float shoulders = 0.0F;
  float head = kInfinity;
  float crown = 0.0F;  ///< The height of the top of the head.
  BodyAxis spine;
  std::array<BodyAxis, 2> legs;
  std::vector<BodyAxis> arms;         ///< Two, from the shoulder to the wrist, or none.
  std::vector<BodyRegion> region_at;  ///< For each point of the surface, by its main bone.
};

/// Returns the arm whose wrist is nearest to `point`. The body must have arms.
const BodyAxis& arm_beside(const BodyLandmarks& body, const Vec3& point);

/// Returns the middle between the shoulder and the wrist, which stands for the elbow.
Vec3 elbow_of(const BodyAxis& arm);

/// Returns whether `point` is further along the nearest arm than its elbow. It is false without
/// arms.
bool is_beyond_elbow(const BodyLandmarks& body, const Vec3& point);

/// Returns none if the character has no pair of legs, or does not stand upright on them.
std::optional<BodyLandmarks> find_landmarks(const Scene& scene, const CharacterSurface& character,
                                            double metres_per_unit);

}  // namespace clothbake
