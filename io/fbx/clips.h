// Samples an FBX file's animation stacks as clips.
#pragma once

#include "io/fbx/blend_shapes.h"
#include "io/fbx/hierarchy.h"

namespace clothbake::fbx {

/// Adds a clip for each animation stack that has curves, sampled at its frames and keys.
void read_clips(File& file, const Hierarchy& hierarchy, std::span<const BlendChannel> blends,
                Scene& scene);

/// The same, with further samples so that the clips are exact at every frame of a bake at `fps`.
void read_clips_for(std::optional<double> fps, File& file, const Hierarchy& hierarchy,
                    std::span<const BlendChannel> blends, Scene& scene);

}  // namespace clothbake::fbx
