// Whether a character is of a likely size, in the units that it is taken to have.
#pragma once

#include "core/scene/scene.h"

namespace clothbake {

/// The longest side of the box around the bind shapes of the skinned meshes, or of all if there
/// are none, in the file's units.
double character_size(const Scene& scene);

/// 1 if a character can be `size` metres long, or else the power of ten that brings it nearest to
/// a person's height.
double likely_metres_per_unit(double size);

}  // namespace clothbake
