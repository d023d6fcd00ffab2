// Computes the external forces that the solver applies to a garment in each step.
#pragma once

#include "core/cloth/solver.h"
#include "core/settings/bake_settings.h"

namespace clothbake {

/// Returns the gravity, external and random acceleration, air friction and wind on `cloth` at
/// `time`, in a frame that moves with its root. Noise and gusts repeat after `period` seconds,
/// unless that is 0.
Forces forces_on(const ClothSettings& cloth, const BakeSettings& settings, double time,
                 double period, const DVec3& root_velocity);

}  // namespace clothbake
