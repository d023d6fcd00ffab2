// Measures of how a garment is cut and worn. Each takes the chosen primitives of a canvas as the
// garment; `from_fastening` has each point's distance along the cloth from where it is fastened.
#pragma once

#include <span>

#include "core/maps/canvas.h"

namespace clothbake {

/// Whether its normals point towards the character's upright axis, which goes through `axis`.
bool faces_the_body(const Canvas& canvas, const Vec3& axis);

/// How much skinning stretches it crosswise, at its worst parts, for each radian that a joint
/// turns. That is high where neighbouring vertices follow different limbs, as in a narrow skirt.
float strain_from_skinning(const Canvas& canvas, std::span<const float> from_fastening);

/// The room between it and the rest of the character, for each metre from the fastening, at its
/// tightest parts. Infinite if nothing is under it.
float room_beneath(const Canvas& canvas, std::span<const float> from_fastening);

}  // namespace clothbake
