// Builds a clip's animation channels from sampled transforms, and tells constant ones apart.
#pragma once

#include "core/scene/scene.h"

namespace clothbake {

/// Adds linear channels to `clip` that give `node` the `transforms` at `times`; a single transform
/// holds throughout. A constant property gets one keyframe, or no channel if it equals the value
/// stored in the node.
void add_transform_channels(const Scene& scene, Index node, std::span<const double> times,
                            std::span<const Transform> transforms, Clip& clip);

/// Returns whether the channel's keyframes differ by more than rounding error.
bool is_moving(const Channel& channel);

}  // namespace clothbake
