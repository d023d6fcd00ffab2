#pragma once

#include "core/scene/scene.h"
#include "io/fbx/objects.h"

namespace clothbake::fbx {

/// A slider that drives one morph target of a node or, with in-betweens, several in turn.
struct BlendChannel {
  const Object* object;  ///< A BlendShapeChannel.
  Index node;
  std::size_t first_target;
  std::vector<double> full_at;  ///< For each target, the per cent at which it is fully in.
  double percent;               ///< As it is stored.
};

/// Gives the mesh at `node`, which has its vertices, the blend shapes of `geometry`.
std::vector<BlendChannel> read_blend_shapes(File& file, const Object& geometry, Index node,
                                            Scene& scene);

/// Sets the channel's targets among a node's `weights`, for the slider at `percent`.
void set_weights(const BlendChannel& channel, double percent, std::span<float> weights);

}  // namespace clothbake::fbx
