// Reads FBX blend shapes as morph targets, and converts their sliders to morph weights.
#pragma once

#include "core/scene/scene.h"
#include "io/fbx/objects.h"

namespace clothbake::fbx {

/// A slider that drives one morph target of a node or, with in-betweens, several in turn.
struct BlendChannel {
  const Object* object;  ///< The BlendShapeChannel object or, in FBX 2011, the geometry.
  Index node;
  /// The index of the channel's first morph target in the node's mesh.
  std::size_t first_target;
  /// For each target, the slider percentage at which its weight is 1.
  std::vector<double> full_at;
  double percent;                               ///< The slider's value as stored in the file.
  std::string_view property = "DeformPercent";  ///< Of `object`.
};

/// Adds the blend shapes of `geometry` to the mesh at `node`, which must already have its vertices.
/// Returns their sliders.
std::vector<BlendChannel> read_blend_shapes(File& file, const Object& geometry, Index node,
                                            Scene& scene);

/// Sets the channel's targets among a node's `weights`, for the slider at `percent`.
void set_weights(const BlendChannel& channel, double percent, std::span<float> weights);

}  // namespace clothbake::fbx
