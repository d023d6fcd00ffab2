// Plays a VRM's node constraints, as VRMC_node_constraint 1.0 defines them.
#pragma once

#include "core/scene/scene.h"

namespace clothbake {

/// Gives each constrained node, in each of the scene's clips, the rotations that its constraint
/// asks for.
void bake_node_constraints(Scene& scene);

}  // namespace clothbake
