// Keyframe reduction: drops the baked frames that linear interpolation can restore.
#pragma once

#include "core/pack/frame_sequence.h"
#include "core/pack/tolerance.h"

namespace clothbake {

/// Returns the indices of the frames to keep, so that linear interpolation restores the others
/// within the tolerance `margin`. Each take keeps its first and last frames.
std::vector<Index> choose_keys(const FrameSequence& sequence, const Tolerance& margin);

}  // namespace clothbake
