// Builds a clip's animation channels from sampled transforms, tells constant ones apart, and joins
// clips.
#pragma once

#include "core/scene/scene.h"

namespace clothbake {

/// Returns a clip with the name, the length and all else of `clip`, but with no channels.
inline Clip without_channels(const Clip& clip) {
  return {clip.name, clip.duration, {}, clip.fps, clip.caveats, clip.motion_start};
}

/// Adds linear channels to `clip` that give `node` the `transforms` at `times`; a single transform
/// holds throughout. A constant property gets one keyframe, or no channel if it equals the value
/// stored in the node.
void add_transform_channels(const Scene& scene, Index node, std::span<const double> times,
                            std::span<const Transform> transforms, Clip& clip);

/// Returns whether the channel's keyframes differ by more than rounding error.
bool is_moving(const Channel& channel);

/// Returns for each node whether any of the scene's clips changes its transform over time.
std::vector<bool> moving_nodes(const Scene& scene);

/// Returns the times at which to sample `clip` so that linear keys there play as it does: its own
/// keys, and more where those are far apart. The first is 0.
std::vector<double> sampling_times(const Clip& clip);

/// Returns the time at which the motion proper begins, in a capture whose bones leap from one frame
/// of a T-pose into it. Returns 0 for any other. The clip must have a key at each of `times`.
double end_of_calibration(const Clip& clip, std::span<const double> times);

/// Returns one clip that plays all of `clips` at once. Throws a usage error if two of them move the
/// same property of a node.
Clip played_together(const Scene& scene, std::span<const Clip* const> clips);

}  // namespace clothbake
