// Finds a humanoid's limbs from the shape of its skeleton alone: two long chains of bones on each
// side, which mirror each other.
#pragma once

#include "core/retarget/human_bones.h"
#include "core/retarget/skeleton.h"

namespace clothbake {

/// Returns the bones of the arms and legs, or none. The skeleton must stand with Y or Z up. Its
/// toes or its knees tell its left from its right.
HumanBones limbs_by_structure(const Skeleton& skeleton);

}  // namespace clothbake
