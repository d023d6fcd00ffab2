// Recognises glTF files that clothbake wrote, by their "generator" string.
#pragma once

#include "io/platform/bytes.h"

namespace clothbake::gltf {

/// Returns whether the file is a glTF that clothbake wrote; false if it cannot be read.
bool is_our_output(const Path& path);

}  // namespace clothbake::gltf
