// Records how garments lie to their colliders and to each other in the bind shape, so that contact
// leaves alone what was modelled.
#pragma once

#include "core/garment/garment.h"

namespace clothbake {

/// Sets up the garments' contact between triangles, with the relations among them and their meshes.
void relate_garments(std::span<Garment> garments);

/// Lets each collision sample of the garment stay as deep inside its colliders as it is in the bind
/// pose. `pose` is any pose of its scene.
void allow_rest_depths(Garment& garment, const Pose& pose, double metres_per_unit);

}  // namespace clothbake
