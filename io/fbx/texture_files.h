// Lists the image files that an FBX names, so that no output replaces one.
#pragma once

#include <string>
#include <vector>

#include "io/fbx/records.h"

namespace clothbake::fbx {

/// Returns every existing file that a texture of the FBX at `model` could resolve to. `bytes` is
/// the content of the FBX.
std::vector<Path> texture_files(const Path& model, ByteView bytes);

}  // namespace clothbake::fbx
