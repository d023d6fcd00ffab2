#pragma once

#include "io/gltf/document.h"
#include "io/limits.h"

namespace clothbake::gltf {

/// Refuses a model that is past a limit, before any of it is read into a scene.
void check_size(const tinygltf::Model& model, Budget& budget);

}  // namespace clothbake::gltf
