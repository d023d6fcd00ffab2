// The SIMD kernel behind `Skinner`: morph targets, linear or dual quaternion skinning, and the
// blend to rest. It owns no memory, and gives the same bits on every vector target.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/base/block.h"

namespace clothbake {

/// The positions, normals and tangents of a shape, in blocks. An absent list is empty.
using BlockShape = std::array<std::vector<VectorBlock>, 3>;

/// A mesh laid out for skinning. Each block of vertices lists the palette entries that influence
/// any of them, so that a vertex may have any number of influences and no matrix needs gathering.
struct SkinLayout {
  std::size_t vertex_count = 0;
  BlockShape shape;
  std::vector<BlockShape> morph_targets;
  /// For each block, its first index in `entries` and `weights`; then one more, for the end.
  std::vector<Index> entry_starts;
  std::vector<Index> entries;       ///< Palette indices, block after block.
  std::vector<FloatBlock> weights;  ///< For each of `entries`, its weight on the block's vertices.
  std::vector<FloatBlock> rest_weights;  ///< `Mesh::rest_weights` in blocks; may be empty.
};

/// An affine transform, as its three axes and then its translation.
using Affine = std::array<Vec3, 4>;

/// A rigid motion as a dual quaternion. Both parts are x, y, z, w.
struct DualQuaternion {
  Vec4 real;
  Vec4 dual;
};

/// The inputs and outputs of skinning one mesh in one pose.
struct SkinJob {
  const SkinLayout& layout;
  std::span<const Affine> palette;
  /// The rigid motion that follows each palette entry. Empty for linear blend skinning.
  std::span<const DualQuaternion> motions;
  Affine undeformed;  ///< Places the undeformed mesh, for the blend to rest.
  std::span<const float> morph_weights;
  /// If true, normals stay perpendicular to the surface under non-uniform scale, as players do for
  /// rigid meshes. Otherwise they transform like tangents, as players do for skinned meshes.
  bool inverse_transpose = false;
  std::array<std::span<Vec3>, 3> output;  ///< Positions, normals, tangents; empty ones are skipped.
};

/// Morphs, skins and blends to rest the blocks from `first` up to but not including `last`.
void skin_blocks(const SkinJob& job, std::size_t first, std::size_t last);

}  // namespace clothbake
