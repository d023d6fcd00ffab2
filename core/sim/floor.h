// Finds the ground plane of a garment in one take.
#pragma once

#include "core/frames/takes.h"
#include "core/garment/garment.h"

namespace clothbake {

/// Returns the floor's height in the world, in metres: the one that the garment's settings give, or
/// else that of the body's lowest point in the whole clip. Returns none if the settings ask for
/// none, or if the body only passes through its lowest point, as in a fall.
std::optional<double> find_floor(const Scene& scene, const Garment& garment, const Take& take,
                                 double metres_per_unit);

}  // namespace clothbake
