// Declares the SIMD kernels that narrow the search for contacts between triangles: first by the
// features' boxes, and then by their geometry.
#pragma once

#include "core/collision/contact_mesh.h"
#include "core/collision/swept_box.h"

namespace clothbake {

/// Holds the features of one patch that contacts are looked for from. Their boxes are not along x,
/// y and z, but along four axes that suit the patch.
struct OwnFeatures {
  static constexpr std::size_t kAxes = 4;

  std::array<std::vector<PatchCorners>, 3> features;  ///< By `FeatureKind`.
  unsigned used_points = 0;                           ///< A bit for each point that they use.
  std::array<Index, kBlockSize> points{};             ///< The patch's points in the scene.
  std::array<Vec3, kAxes> axes{};
  std::array<SweptPoint, kBlockSize> along_axes{};  ///< Each used point's path, along the axes.
  SweptBox extent;                                  ///< The box around those paths.
};

/// Refers to a patch whose features are to be paired with those.
struct OtherPatch {
  const Patch& patch;
  Index index;
  Index first_point;  ///< What to add to its points to make them the scene's.
  bool is_own;        ///< Whether the two patches are of the same mesh.
  /// The kind of its features that each kind of the own ones is paired with; past the last for
  /// none.
  std::array<std::size_t, 3> partners;
};

/// Holds the points of two features whose boxes are near each other.
struct BoxPair {
  Triangle own;
  Triangle other;
  Index other_patch;
};

/// Returns the points in the order of a `PairKind`, for a pair whose own feature is of this kind.
inline std::array<Index, 4> pair_points(FeatureKind kind, const BoxPair& pair) {
  const auto& [own, other, patch] = pair;
  if (kind == kEdges) return {own[0], own[1], other[0], other[1]};
  if (kind == kVertices) return {own[0], other[0], other[1], other[2]};
  return {other[0], own[0], own[1], own[2]};
}

/// Appends the pairs of features whose boxes may come within `reach`, and which share no point.
/// `pairs` has a list for each kind of the own features.
void add_box_pairs(const OwnFeatures& own, const OtherPatch& other,
                   std::span<const SweptPoint> paths, float reach,
                   std::array<std::vector<BoxPair>, 3>& pairs);

/// Keeps the pairs that may come within `reach` along their normal while their nearest points lie
/// less than `overhang` outside the features. `kind` is that of their own features.
void keep_touching(FeatureKind kind, std::span<const SweptPoint> paths, float reach, float overhang,
                   std::vector<BoxPair>& pairs);

}  // namespace clothbake
