// The entry point of the glTF reader: builds a `Scene` from a loaded `Document`.
#pragma once

#include "core/base/warnings.h"
#include "core/scene/scene.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// Reads every node, mesh, skin and clip of the document. The glTF scene with the `wanted` name or
/// number, or else the default one, decides which nodes are shown; it may have no mesh.
Scene read_scene(const Document& document, Warnings& warnings,
                 const std::optional<std::string>& wanted = {});

}  // namespace clothbake::gltf
