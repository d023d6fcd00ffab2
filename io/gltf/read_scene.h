#pragma once

#include "core/base/warnings.h"
#include "core/scene/scene.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// Every node, mesh, skin and clip of the document. The scene of the `wanted` name or
/// number, or else the default one, says which are shown; it may have no mesh.
Scene read_scene(const Document& document, Warnings& warnings,
                 const std::optional<std::string>& wanted = {});

}  // namespace clothbake::gltf
