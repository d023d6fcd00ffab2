#pragma once

#include "core/bake/settings.h"
#include "core/cloth/solver.h"

namespace clothbake {

/// Gravity, noise, air friction and wind on `cloth` at `time`, in a frame that moves with its root.
/// Noise and gusts repeat after `period` seconds, unless that is 0.
Forces forces_on(const ClothSettings& cloth, const BakeSettings& settings, double time,
                 double period, const DVec3& root_velocity);

}  // namespace clothbake
