#include "core/autosetup/loose_patch.h"

namespace clothbake {
namespace {

/// The shortest cloth that swings, as a share of the character's height.
constexpr float kShortestSwing = 0.06F;
/// Cloth hangs if its far half drops by this share of its distance from the pins.
constexpr float kLeastDrop = 0.35F;

bool is_on_arm(const LoosePatch& patch) { return 4 * patch.sleeve_area > patch.area; }

/// Tells long hair, a ponytail or a veil from a hat, a hood, an ear or a chin.
bool hangs_from_head(const BodyLandmarks& body, const LoosePatch& patch) {
  const bool is_narrow =
      patch.length * patch.length > 0.75F * patch.area || patch.hem > 5 * std::sqrt(patch.area);
  const bool is_strand = is_narrow && !surrounds(patch);
  return patch.lowest < (is_strand ? glm::mix(body.shoulders, body.head, 0.6F)
                                   : body.shoulders - 0.05F * body.height);
}

/// Tells a sleeve or a skirt, which may be closed underneath or have a lining, from a weapon, a
/// robot's finger, or its pelvis between its legs.
bool may_be_closed(const BodyLandmarks& body, const LoosePatch& patch) {
  if (is_on_arm(patch)) return patch.piece_reaches_elbow;
  const float hip_width = glm::distance(body.legs[0].joints.front(), body.legs[1].joints.front());
  return surrounds(patch) && patch.lowest < body.hips && patch.reach > 0.5F * hip_width;
}

/// Tells a buckle or a bow from a flap that hangs below the belt.
bool sits_on_belt(const BodyLandmarks& body, const LoosePatch& patch) {
  return 2 * patch.area > patch.piece_area && !surrounds(patch) &&
         patch.lowest > body.hips - 0.03F * body.height &&
         patch.highest < glm::mix(body.hips, body.shoulders, 0.5F);
}

bool is_solid(const BodyLandmarks& body, const LoosePatch& patch) {
  // Above the hips a bag may be open at its back, so cloth must be open on three sides.
  const float least_hem = (patch.lowest < body.hips ? 0.5F : 2.2F) * std::sqrt(patch.area);
  return (patch.hem < least_hem && !may_be_closed(body, patch)) || sits_on_belt(body, patch);
}

}  // namespace

bool surrounds(const LoosePatch& patch) {
  return is_on_arm(patch) || 10 * patch.sides.count() > 6 * patch.sides.size();
}

bool is_hair(const LoosePatch& patch) { return 2 * patch.hair_area > patch.area; }

void judge_patch(const BodyLandmarks& body, LoosePatch& patch) {
  const bool hangs = patch.drop >= kLeastDrop * patch.run;
  patch.is_sure =
      4 * patch.sprung_area > patch.area ||
      (hangs && (is_hair(patch) ? hangs_from_head(body, patch) : !is_solid(body, patch)));
  const bool may_be_cloth =
      2 * patch.area > patch.node_area && !is_hair(patch) && patch.drop > -kLeastDrop * patch.run;
  patch.is_kept = patch.length >= kShortestSwing * body.height && (patch.is_sure || may_be_cloth);
}

}  // namespace clothbake
