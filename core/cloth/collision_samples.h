// Chooses the points of a fabric that the contact solver tests against colliders.
#pragma once

#include "core/cloth/fabric.h"
#include "core/geometry/surface_distance.h"

namespace clothbake {

/// Returns the collision samples for each block of slots: one at each free particle, and more along
/// long edges and inside large triangles. `fabric` must already have its partition, masses, limits
/// and rest shape. `to_pins` is indexed by point, not by slot.
std::vector<std::vector<CollisionSample>> make_collision_samples(const Fabric& fabric,
                                                                 const SurfaceDistances& to_pins);

}  // namespace clothbake
