// Pads a morph animation's bounds, so that players do not cull a mesh that is still in view.
#pragma once

#include "core/pack/frame_sequence.h"
#include "core/pack/morphs.h"

namespace clothbake {

/// Adds a morph target that no keyframe uses, long enough for the bounds to cover every frame, if
/// they do not already. Some players bound a primitive by its base and its longest single offset,
/// although several targets add up.
void widen_bounds(const FrameSequence& sequence, float tolerance, Morphs& morphs);

}  // namespace clothbake
