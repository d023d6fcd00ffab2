// Prepares a palette for dual quaternion skinning (Kavan et al., "Geometric skinning with
// approximate dual quaternion blending", 2008). A dual quaternion cannot hold scale, so the bind
// shape is first scaled, by linear blending, and then moved rigidly.
#pragma once

#include <vector>

#include "core/skin/palette.h"
#include "core/skin/skin_kernel.h"

namespace clothbake {

/// The bind-pose position of one palette entry's joint, and its place in the hierarchy.
struct Pivot {
  Index entry = 0;
  Index parent = kNoIndex;  ///< The entry of its nearest ancestor in the palette, or kNoIndex.
  DVec3 position{0.0};      ///< In the mesh's own space.
};

/// Returns a pivot for each entry of the node's palette, parents first.
std::vector<Pivot> pivots_of(const Scene& scene, Index node);

/// Factors each entry of `palette` into a scaling, which stays in `palette`, and the rigid motion
/// that follows it, which is returned.
std::vector<DualQuaternion> split_off_motions(std::span<const Pivot> pivots, Palette& palette);

}  // namespace clothbake
