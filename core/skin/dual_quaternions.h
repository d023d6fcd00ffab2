// Kavan et al., "Geometric skinning with approximate dual quaternion blending", 2008. A bone's
// scale has no place in a dual quaternion, so skinning has two phases: the bind shape is first
// scaled, by linear blending, and then moved rigidly.
#pragma once

#include <vector>

#include "core/skin/palette.h"
#include "core/skin/skin_kernel.h"

namespace clothbake {

/// A palette entry in the bind pose.
struct Pivot {
  Index entry = 0;
  Index parent = kNoIndex;  ///< The entry of its nearest ancestor that has one.
  DVec3 position{0.0};      ///< In the mesh's own space.
};

/// One for each entry of the node's palette, parents first.
std::vector<Pivot> pivots_of(const Scene& scene, Index node);

/// Leaves in `palette` the scaling of each entry, and returns the rigid motion that follows it.
std::vector<DualQuaternion> split_off_motions(std::span<const Pivot> pivots, Palette& palette);

}  // namespace clothbake
