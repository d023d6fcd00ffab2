// Makes a fitted capsule follow the morph targets of the part of the body that it encloses.
#pragma once

#include "core/geometry/enclose.h"
#include "core/scene/pose.h"

namespace clothbake {

/// Holds points on the skin of one limb, in metres in the bind shape, and how morph targets move
/// them.
struct LimbMorphs {
  struct Target {
    Index node;
    std::size_t index;        ///< Among the morph targets of the node's mesh.
    std::vector<Vec3> moves;  ///< For each point, at a weight of 1.
  };

  std::vector<Vec3> points;
  std::vector<Target> targets;
  LimbAxes axes;
  std::vector<Capsule> unmorphed;  ///< The capsules around `points`.
};

/// Returns how the ends and radii of the limb's capsule number `part` change in `pose`, with its
/// morph weights scaled by `share`.
Capsule morph_change(const LimbMorphs& limb, std::size_t part, const Pose& pose, float share);

}  // namespace clothbake
