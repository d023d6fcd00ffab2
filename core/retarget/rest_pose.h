// Relates a humanoid's rest pose to a common T-pose, through which motion passes between rigs that
// rest differently and have other bone axes.
#pragma once

#include "core/base/rotations.h"
#include "core/retarget/humanoid.h"

namespace clothbake {

struct RestPose {
  std::vector<Matrix> world;  ///< For each node.
  /// Takes the T-pose's axes (X to the left, Y up and Z forward) to those in which it rests.
  Rotation facing = kNoRotation;
  /// For each node, the rotation in world space that takes it from rest into the T-pose.
  std::vector<Rotation> to_t_pose;
  bool is_guessed = false;  ///< Whether no pose of the file looked like one at rest.
};

/// Returns the bind pose, or the stored pose of a humanoid with no skin. The source of clips may be
/// stored in mid-stride, and `relative` is the character that they are for. The source then rests
/// as that does, if it has the same bones with their axes in any order, or else in its first frame.
RestPose find_rest_pose(const Humanoid& humanoid, const Humanoid* relative = nullptr);

/// Returns the point midway between the hip joints.
inline DVec3 hip_centre(const HumanBones& bones, std::span<const Matrix> pose) {
  return middle_of(bones, pose, "UpperLeg");
}

}  // namespace clothbake
