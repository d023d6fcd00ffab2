// Takes the steps that solvers have begun. Cloths that may touch are stepped together, in one frame
// of reference, and all others by themselves.
#pragma once

#include "core/cloth/solver.h"

namespace clothbake {

/// Finishes the step that each solver has begun. The steps must be equally long. Null entries are
/// skipped.
void finish_steps(std::span<Solver* const> solvers);

}  // namespace clothbake
