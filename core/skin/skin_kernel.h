// The vector kernel of skinning. It owns no memory, and gives the same bits on every target.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/base/block.h"

namespace clothbake {

/// The positions, normals and tangents of a shape, in blocks. An absent list is empty.
using BlockShape = std::array<std::vector<VectorBlock>, 3>;

/// A mesh laid out for skinning. Each block of vertices lists the palette entries that carry any
/// of them, so that a vertex may have any number of influences and no matrix needs gathering.
struct SkinLayout {
  std::size_t vertex_count = 0;
  BlockShape shape;
  std::vector<BlockShape> morph_targets;
  std::vector<Index>
      entry_starts;  ///< For each block, its first place in the next two; then the end.
  std::vector<Index> entries;
  std::vector<FloatBlock> weights;
  std::vector<FloatBlock> rest_weights;  ///< For each block; or empty.
};

/// The three axes of a matrix, and its translation.
using Affine = std::array<Vec3, 4>;

/// A rigid motion. Both parts are x, y, z, w.
struct DualQuaternion {
  Vec4 real;
  Vec4 dual;
};

struct SkinJob {
  const SkinLayout& layout;
  std::span<const Affine> palette;
  std::span<const DualQuaternion> motions;  ///< What follows each entry of the palette; or empty.
  Affine undeformed;                        ///< For the blend to rest.
  std::span<const float> morph_weights;
  /// Keeps normals square to the surface under uneven scale, as players do for rigid meshes.
  /// Otherwise they turn as tangents do, as players do for skinned ones.
  bool inverse_transpose = false;
  std::array<std::span<Vec3>, 3> output;  ///< Positions, normals, tangents; empty ones are skipped.
};

/// Morphs, skins and blends to rest the blocks from `first` up to `last`.
void skin_blocks(const SkinJob& job, std::size_t first, std::size_t last);

}  // namespace clothbake
