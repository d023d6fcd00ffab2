// Reads FBX animation from the file's own curves. Assimp 5.2.5 is not used for this: it keys curves
// by node name, which need not be unique; zeroes the axes that have no curve; and drops the keys
// just outside a clip.
#pragma once

#include "io/fbx/blend_shapes.h"
#include "io/fbx/hierarchy.h"

namespace clothbake::fbx {

/// Adds a clip for each animation stack that has curves, sampled at its frames and keys.
void read_clips(File& file, const Hierarchy& hierarchy, std::span<const BlendChannel> blends,
                Scene& scene);

}  // namespace clothbake::fbx
