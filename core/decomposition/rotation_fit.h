// Finds the rotation R that best takes one set of points u to another y, from their covariance
// C = Σ y uᵀ about their centres. That is the one with the largest trace of Rᵀ C.
#pragma once

#include "core/base/rotations.h"

namespace clothbake {

/// By the eigenvector of Horn's "Closed-form solution of absolute orientation using unit
/// quaternions" (1987).
Rotation best_rotation(const glm::dmat3& covariance);

/// Takes one step of Newton's method from `guess`, which is many times cheaper.
Rotation better_rotation(const glm::dmat3& covariance, const Rotation& guess);

}  // namespace clothbake
