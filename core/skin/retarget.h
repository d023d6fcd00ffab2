#pragma once

#include "core/scene/scene.h"

namespace clothbake {

/// The clips of `source` for `character`, whose nodes move as their namesakes do. The two may
/// differ in units, in axes, and in the nodes above and between their bones. Bones that find no
/// match are listed among each clip's caveats; no match at all is an input error. The character
/// gets the helpers that the clips need.
std::vector<Clip> retarget(const Scene& source, Scene& character);

}  // namespace clothbake
