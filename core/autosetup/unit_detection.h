// Guesses a file's unit of length from the size of its character.
#pragma once

#include "core/scene/scene.h"

namespace clothbake {

/// Returns the longest side of the box around the bind shapes of the skinned meshes, or of all
/// meshes if none is skinned, in the file's units.
double character_size(const Scene& scene);

/// Returns 1 if `size` is plausible for a character in metres, or else the power of ten that brings
/// it nearest to a person's height.
double likely_metres_per_unit(double size);

}  // namespace clothbake
