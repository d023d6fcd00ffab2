// The one check that every command makes before it writes: no output may replace an input.
#pragma once

#include <span>
#include <vector>

#include "io/platform/bytes.h"

namespace clothbake {

/// Returns `inputs`, followed by the buffers and textures that the glTF and FBX files among them
/// point to. It decodes no geometry, so it is quick, and it also serves for a model that is too
/// damaged to bake.
std::vector<Path> with_referenced_files(std::span<const Path> inputs);

/// Refuses outputs that cannot be written, that name one file twice, or that would replace an input
/// or a file that an input points to. A file that is written beside an output, such as the buffer
/// of a `.gltf`, counts as an output.
void guard_outputs(std::span<const Path> outputs, std::span<const Path> inputs);

}  // namespace clothbake
