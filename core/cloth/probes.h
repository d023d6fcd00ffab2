#pragma once

#include "core/cloth/fabric.h"
#include "core/geometry/surface_distance.h"

namespace clothbake {

/// The probes of a fabric that has its slots, masses and rest shape. `to_pins` is by point.
std::vector<std::vector<Probe>> make_probes(const Fabric& fabric, const SurfaceDistances& to_pins);

}  // namespace clothbake
