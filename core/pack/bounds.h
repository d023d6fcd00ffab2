#pragma once

#include "core/pack/morphs.h"
#include "core/pack/reel.h"

namespace clothbake {

/// Some players bound a primitive by its base and its longest single offset, although several
/// targets add up. Where that would cut a frame off, this adds a target that is long enough, and
/// that no key uses.
void widen_bounds(const Reel& reel, float tolerance, Morphs& morphs);

}  // namespace clothbake
