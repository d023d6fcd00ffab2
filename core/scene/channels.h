// Making a clip's channels from sampled poses.
#pragma once

#include "core/scene/scene.h"

namespace clothbake {

/// Adds linear channels that give `node` the `transforms` at `times`, or a single one throughout.
/// What stays as the node stores it gets no channel, and what stays still gets one key.
void add_transform_channels(const Scene& scene, Index node, std::span<const double> times,
                            std::span<const Transform> transforms, Clip& clip);

/// Whether the channel's keys differ by more than rounding.
bool is_moving(const Channel& channel);

}  // namespace clothbake
