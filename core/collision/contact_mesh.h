// Prepares a mesh for contact between triangles: splits it into patches, which are the leaves of
// its BVH. The result depends on the rest shape alone, and is shared by all takes.
#pragma once

#include <vector>

#include "core/base/block.h"
#include "core/geometry/adjacency.h"

namespace clothbake {

/// Holds a vertex, an edge or a face as indices into its patch's points. The first two repeat their
/// last one.
using PatchCorners = std::array<std::uint8_t, 3>;

/// Holds up to `kBlockSize` of those, corner by corner.
struct FeatureBlock {
  std::array<std::array<std::uint8_t, kBlockSize>, 3> corners{};
  std::size_t count = 0;
};

inline PatchCorners corners_of(const FeatureBlock& block, std::size_t lane) {
  return {block.corners[0][lane], block.corners[1][lane], block.corners[2][lane]};
}

/// Indexes a patch's features. Each is also the number of its corners, less one.
enum FeatureKind : std::size_t { kVertices, kEdges, kFaces };

/// Holds a small, connected part of a mesh. Each face, edge and vertex is owned by one patch.
struct Patch {
  std::array<std::vector<FeatureBlock>, 3> features;  ///< Those that it owns, by `FeatureKind`.
  std::vector<Triangle> triangles;
  std::vector<Index> points;  ///< The corners of its triangles; at most `kBlockSize`.
  /// The same points, with the last one repeated to fill a block.
  std::array<Index, kBlockSize> point_lanes{};
  std::vector<Index> neighbours;  ///< The patches that share a point with it, itself included.
};

struct ContactMesh {
  static constexpr std::size_t kLargestPatch = kBlockSize;  ///< The most triangles in a patch.

  Surface rest;
  std::vector<Edge> edges;
  /// The patches, in the order of a balanced BVH: each half of a run of them lies close together.
  std::vector<Patch> patches;
  std::vector<Index> piece_of;  ///< For each point, the label of its connected piece.
};

/// Returns the contact mesh of `rest`, whose triangles must be wound consistently.
ContactMesh make_contact_mesh(Surface rest);

}  // namespace clothbake
