#pragma once

#include "core/bake/takes.h"
#include "io/gltf/assembler.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// Adds the shown nodes that have a camera or a light, and those that are neither mesh nor bone but
/// have extras, to the scene and to the animations of `takes`. Like the meshes, they are in world
/// space. `animations` has one for each take, or none.
void write_bystanders(const Document& source, const Scene& scene, std::span<const Take> takes,
                      std::span<Json> animations, Assembler& out);

}  // namespace clothbake::gltf
