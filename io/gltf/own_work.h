#pragma once

#include "io/files/bytes.h"

namespace clothbake::gltf {

/// Whether the file is a glTF that clothbake wrote.
bool is_own_work(const Path& path);

}  // namespace clothbake::gltf
