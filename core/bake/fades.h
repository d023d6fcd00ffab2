#pragma once

#include "core/bake/settings.h"

namespace clothbake {

/// How much of the cloth shows at `time`: 0 is the skin, 1 the cloth. A fade runs in a straight
/// line from wherever the one before it had got to.
double cloth_weight(const ClothSettings& cloth, double time);

}  // namespace clothbake
