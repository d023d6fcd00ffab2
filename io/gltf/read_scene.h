#pragma once

#include "core/base/warnings.h"
#include "core/scene/scene.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// Every node, mesh, skin and clip of the document. Its default scene says which are shown.
Scene read_scene(const Document& document, Warnings& warnings);

}  // namespace clothbake::gltf
