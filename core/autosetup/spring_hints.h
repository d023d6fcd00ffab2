// Reads a VRM's spring bones as a hint of what hangs loose.
#pragma once

#include "core/scene/scene.h"

namespace clothbake {

/// Returns for each node whether a spring swings it on a chain that hangs down, as those of a skirt
/// or of long hair do, and those of a bust or an ear do not. A chain's first joint is left out,
/// since it also carries what is fastened.
std::vector<bool> hanging_spring_bones(const Scene& scene);

}  // namespace clothbake
