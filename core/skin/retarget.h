// Copies animation clips from a separate file onto a character with the same rig. core/retarget
// fits them to any other.
#pragma once

#include "core/scene/scene.h"

namespace clothbake {

/// Returns the clips of `source`, converted so that each node of `character` moves as the node of
/// the same name does. The two may differ in units, in axes, and in the nodes above and between
/// their bones. Unmatched bones are listed in each clip's caveats; no match at all is an input
/// error. Adds to `character` the scale helpers that the clips need.
std::vector<Clip> retarget(const Scene& source, Scene& character);

/// Adds the morph weight channels of `original` to `clip`, for the character's meshes of the same
/// names. Targets are matched by name, or else by index.
void copy_morph_weights(const Scene& source, const Clip& original, const Scene& character,
                        Clip& clip);

}  // namespace clothbake
