// Builds the morph weight animation of a mesh that keeps its skin, in its clip's own time. A mesh
// has one channel for all its weights, so the cloth's targets must share keyframes with the mesh's
// own targets.
#pragma once

#include <map>

#include "core/pack/frame_sequence.h"
#include "core/pack/morphs.h"

namespace clothbake {

/// A mesh's morph weights over time, with one of `keys` for each of `times`.
struct WeightTrack {
  std::vector<float> times;  ///< Seconds into the clip, strictly increasing.
  std::vector<WeightKey> keys;
};

/// Returns the weights at `time`, by target. The track holds its first and last keys beyond its
/// ends.
std::map<Index, float> weights_at(const WeightTrack& track, float time);

/// Returns the cloth's weights for `take`, from that take's `keys`. Where the clip extends beyond
/// them, the weights fade to 0 within one frame.
WeightTrack cloth_track(const Take& take, std::span<const WeightKey> keys,
                        std::span<const FrameRef> frame_refs);

/// Returns `cloth` merged with the weights that the take's clip gives the node's own morph targets.
/// The node's targets come first, and the cloth's are renumbered to follow them.
WeightTrack with_own_weights(const Scene& scene, Index node, const Take& take, WeightTrack cloth);

/// Returns whether the take leaves out a part of its clip.
bool is_partial(const Take& take);

}  // namespace clothbake
