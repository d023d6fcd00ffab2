// Declares the SIMD kernels that narrow the search for contacts between triangles: first by the
// features' boxes, and then by their geometry.
#pragma once

#include "core/collision/contact_mesh.h"
#include "core/collision/swept_box.h"

namespace clothbake {

/// Holds a vertex, an edge or a face. The first two repeat their last point.
struct BoxedFeature {
  SweptBox box;
  Triangle points;
};

/// Refers to one patch's features of one kind.
struct PatchFeatures {
  std::span<const FeatureBlock> blocks;
  std::size_t corners;  ///< How many points each has.
  Index first_point;    ///< What to add to their points to make them the scene's.
  Index patch;
  bool is_own;      ///< Whether it is of the same mesh as the features that it is paired with.
  SweptBox region;  ///< A feature whose box stays out of this is near none of them.
};

/// Holds the points of two features whose boxes are near each other.
struct BoxPair {
  Triangle own;
  Triangle other;
  Index other_patch;
};

inline Triangle points_of(const FeatureBlock& block, std::size_t lane, Index first_point) {
  return {block.corners[0][lane] + first_point, block.corners[1][lane] + first_point,
          block.corners[2][lane] + first_point};
}

/// Returns the points in the order of a `PairKind`, for a pair whose own feature is of this kind.
inline std::array<Index, 4> pair_points(FeatureKind kind, const BoxPair& pair) {
  const auto& [own, other, patch] = pair;
  if (kind == kEdges) return {own[0], own[1], other[0], other[1]};
  if (kind == kVertices) return {own[0], other[0], other[1], other[2]};
  return {other[0], own[0], own[1], own[2]};
}

/// Appends the pairs of one of `own` and one of `others` whose boxes may come within `reach`, and
/// which share no point. `own` has at most 64 features.
void add_box_pairs(std::span<const BoxedFeature> own, const PatchFeatures& others,
                   std::span<const SweptPoint> paths, float reach, std::vector<BoxPair>& pairs);

/// Keeps the pairs that may come within `reach` along their normal while they overhang by less than
/// `overhang`; see `Proximity`. `kind` is that of their own features.
void keep_touching(FeatureKind kind, std::span<const SweptPoint> paths, float reach, float overhang,
                   std::vector<BoxPair>& pairs);

}  // namespace clothbake
