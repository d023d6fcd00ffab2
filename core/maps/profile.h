#pragma once

#include "core/maps/transfer.h"

namespace clothbake {

/// Gives the mesh at `node` of `scene`, which is a copy of `original`, the skin weights that
/// `profile` has, with bones matched by name. The node must have a mesh of its own, and gets a skin
/// of its own.
void take_skin_weights(const Site& profile, const Scene& original, Index node, Scene& scene,
                       Warnings& warnings);

}  // namespace clothbake
