// Evaluates a cloth's fades, which blend between the skinned and the simulated mesh over time.
#pragma once

#include "core/settings/bake_settings.h"

namespace clothbake {

/// Returns the blend weight at `time` seconds: 0 is fully skinned and 1 fully simulated. Each fade
/// runs linearly from the weight that the previous one had reached.
double cloth_weight(const ClothSettings& cloth, double time);

}  // namespace clothbake
