#pragma once

#include <vector>

#include "core/maps/map_spec.h"

namespace clothbake {

/// For each node, whether it is among the chosen bones.
using BoneSet = std::vector<bool>;

/// The listed bones, with their descendants and ancestors; an ancestor's other children stay out.
BoneSet choose_bones(const Scene& scene, const BoneSource& source);

/// The names of the set's bones, from the top down.
std::vector<std::string> bone_names(const Scene& scene, const BoneSet& bones);

/// Each vertex's total skin weight on `bones`. A rigid mesh is weighted to the bone that carries
/// it.
WeightMap bone_mask(const Scene& scene, Index node, const BoneSet& bones);

}  // namespace clothbake
