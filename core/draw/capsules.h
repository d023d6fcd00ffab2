// Draws capsule colliders in preview pictures.
#pragma once

#include "core/draw/rasteriser.h"
#include "core/geometry/solids.h"

namespace clothbake {

/// Draws `capsules` translucently over what is already in the camera's cell.
void draw_capsules(Picture& picture, const Camera& camera, std::span<const Capsule> capsules);

}  // namespace clothbake
