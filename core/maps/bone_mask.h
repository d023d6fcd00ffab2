// Computes bone masks: weight maps that hold each vertex's skin weight on a chosen set of bones.
#pragma once

#include <vector>

#include "core/maps/map_spec.h"

namespace clothbake {

/// For each node, whether it is among the chosen bones.
using BoneSet = std::vector<bool>;

/// Returns the bones that `source` lists, with their descendants and ancestors as far as it asks.
/// An ancestor's other children are not included.
BoneSet choose_bones(const Scene& scene, const BoneSource& source);

/// Returns the names of the set's joints, parents first, or of its other nodes if it has no joints.
std::vector<std::string> bone_names(const Scene& scene, const BoneSet& bones);

/// Returns each vertex's total skin weight on `bones`. A rigid mesh counts as fully weighted to the
/// bone that it is attached to.
WeightMap bone_mask(const Scene& scene, Index node, const BoneSet& bones);

}  // namespace clothbake
