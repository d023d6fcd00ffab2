// Checks a parsed glTF against the limits in io/files/size_limits.h.
#pragma once

#include "io/files/size_limits.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// Throws if the model exceeds a limit, before any of it is read into a scene. Charges `budget` for
/// the memory that the scene will need.
void check_size(const tinygltf::Model& model, Budget& budget);

}  // namespace clothbake::gltf
