// Keeps colliders from inflating a garment that was modelled inside them.
#pragma once

#include "core/garment/garment.h"

namespace clothbake {

/// Lets each collision sample of the garment stay as deep inside its colliders and the garments
/// under it as it is in the bind pose. `garments` are all those of the bake, and `pose` is any pose
/// of their scene.
void allow_rest_depths(Garment& garment, std::span<const Garment> garments, const Pose& pose,
                       double metres_per_unit);

}  // namespace clothbake
