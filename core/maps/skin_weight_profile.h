// Applies a skin weight profile: replaces a mesh's skin weights by those of another mesh that is
// rigged to the same skeleton.
#pragma once

#include "core/maps/transfer.h"

namespace clothbake {

/// Transfers the skin weights of `profile` to the mesh at `node` of `scene`, matching bones by
/// name. `scene` is a copy of `original`. The node must not share its mesh with another, and gets a
/// new skin of its own.
void take_skin_weights(const MeshRef& profile, const Scene& original, Index node, Scene& scene,
                       Warnings& warnings);

}  // namespace clothbake
