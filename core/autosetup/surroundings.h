// Finds what the automatic set-up's cloth should meet beside the body, and what it should not.
#pragma once

#include "core/garment/body_colliders.h"

namespace clothbake {

struct Surroundings {
  bool has_scenery = false;  ///< Whether there is a mesh, such as a chair, that no bone carries.
  /// The mesh nodes that cloth must not catch on: the props that get no capsules, and narrow
  /// scenery that passes through the body, such as a spare weapon left at the origin.
  std::vector<Index> spare_props;
};

/// Returns the surroundings among the parts of `body`.
Surroundings find_surroundings(const Scene& scene, std::span<const BodyPart> body,
                               double metres_per_unit);

}  // namespace clothbake
