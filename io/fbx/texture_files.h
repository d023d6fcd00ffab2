// Finds the image files that an FBX names. The path that it stores is often one on the artist's
// machine, so the usual places beside the model are tried too.
#pragma once

#include <string>
#include <vector>

#include "io/fbx/records.h"

namespace clothbake::fbx {

/// Returns the paths to try, in order, for an image that the FBX at `model` calls `stored`. They
/// are relative to the model's folder.
std::vector<Path> texture_places(std::string stored, const Path& model);

/// Returns every existing file that a texture of the FBX at `model` could resolve to. `bytes` is
/// the content of the FBX.
std::vector<Path> texture_files(const Path& model, ByteView bytes);

}  // namespace clothbake::fbx
