// Finds a humanoid's bones by the words in their names, as Mixamo, Unreal, Rigify, Biped, DAZ, CMU,
// Quaternius and most riggers write them.
#pragma once

#include "core/retarget/human_bones.h"
#include "core/retarget/skeleton.h"

namespace clothbake {

/// Returns the limbs, fingers, hips, neck and head whose names say what they are. The spine is left
/// out, since its names say little about its order.
HumanBones bones_by_name(const Skeleton& skeleton);

}  // namespace clothbake
