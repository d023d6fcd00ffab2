// The morph weights of a mesh that keeps its skin, in its clip's own time. A mesh has one channel
// for all its weights, so the cloth's must share keys with its own.
#pragma once

#include "core/pack/morphs.h"
#include "core/pack/reel.h"

namespace clothbake {

struct WeightTrack {
  std::vector<float> times;  ///< Strictly rising.
  std::vector<WeightKey> keys;
};

/// `keys` are the take's. Where the clip goes on beyond them, the cloth is gone within a frame.
WeightTrack cloth_track(const Take& take, std::span<const WeightKey> keys,
                        std::span<const Cue> cues);

/// `cloth`, with the weights that the take's clip gives the node's own targets put before its own.
WeightTrack with_own_weights(const Scene& scene, Index node, const Take& take, WeightTrack cloth);

/// Whether the take leaves a part of its clip out.
bool is_partial(const Take& take);

}  // namespace clothbake
