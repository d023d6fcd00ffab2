// Carries cameras, lights and nodes with extras over from the input to a glTF output with no skin.
#pragma once

#include "core/frames/takes.h"
#include "io/gltf/document.h"
#include "io/gltf/write/assembler.h"

namespace clothbake::gltf {

/// Adds the shown nodes that have a camera or a light, and those that are neither mesh nor bone but
/// have extras, to the output's scene and to the animations of `takes`. Like the meshes, they are
/// in world space. `animations` has one entry for each take, or is empty.
void write_passthrough_nodes(const Document& source, const Scene& scene,
                             std::span<const Take> takes, std::span<Json> animations,
                             Assembler& out);

}  // namespace clothbake::gltf
