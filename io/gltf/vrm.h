// The extensions of VRM 0.x, VRM 1.0 and VRM animations: reads what they say about the bones, and
// keeps them right in an output.
#pragma once

#include "core/base/warnings.h"
#include "core/scene/scene.h"
#include "io/files/json.h"

namespace clothbake::gltf {

/// Returns whether the glTF is a VRM avatar of either version.
bool is_vrm(const Json& json);

/// Returns the human bones, springs and node constraints. An entry that names no node is left out.
Avatar read_avatar(const Json& json, const Scene& scene, Warnings& warnings);

/// Removes the springs that `is_dropped` marks, which are numbered as in `Avatar::springs`.
void drop_springs(const std::vector<bool>& is_dropped, Json& json);

/// Makes the avatar's lists agree with its meshes and materials, after some were added or removed.
void mend_avatar(Json& json);

}  // namespace clothbake::gltf
