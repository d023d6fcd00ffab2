// Reads a BVH motion capture as a scene that has a skeleton and one clip, and no mesh.
#pragma once

#include "core/scene/scene.h"
#include "io/platform/bytes.h"

namespace clothbake::bvh {

/// Returns whether `bytes` begin as a BVH does.
bool is_bvh(ByteView bytes);

/// Returns the skeleton, in the file's units, and its motion as a clip called `name`. A damaged
/// file is an input error that names the line.
Scene read(ByteView text, const std::string& name);

}  // namespace clothbake::bvh
