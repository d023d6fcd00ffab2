// Gives a mesh a skin in which every vertex has weights, so that bones can be added to it.
#pragma once

#include "core/scene/scene.h"

namespace clothbake {

/// Returns the entry of `joint` in `skin`, which is added with `inverse_bind` if there is none.
Index entry_of_joint(Index joint, const Matrix& inverse_bind, Skin& skin);

/// Makes the mesh at `node`, which no other node may share, move as before by weights alone. A
/// rigid mesh that a bone carries joins that bone's skin. Returns whether its vertices had to be
/// moved.
bool give_full_skin(Index node, Scene& scene);

}  // namespace clothbake
