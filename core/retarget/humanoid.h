// Recognises a skeleton as a humanoid: by the file's own table, by its bones' names, or else by its
// shape.
#pragma once

#include "core/retarget/human_bones.h"
#include "core/retarget/skeleton.h"

namespace clothbake {

struct Humanoid {
  Skeleton skeleton;
  HumanBones bones;  ///< Empty if the skeleton is no humanoid; else it has the hips and the limbs.
};

/// Returns the middle between the left and the right bone called `part`, such as "UpperLeg".
DVec3 middle_of(const HumanBones& bones, std::span<const Matrix> pose, const std::string& part);

/// Returns the length from a hip joint over the knee to the ankle, as the mean of both legs.
double leg_length(const HumanBones& bones, std::span<const Matrix> pose);

/// Returns whether the legs, the trunk and the shoulders are in line, as they are not on an animal.
bool is_upright(const HumanBones& bones, std::span<const Matrix> pose);

/// Adds the hips, the spine, the neck and the head to `bones`, which has the limbs.
void add_trunk(const Skeleton& skeleton, HumanBones& bones);

/// Returns each of `find_skeletons`, with its human bones.
std::vector<Humanoid> find_humanoids(const Scene& scene);

}  // namespace clothbake
