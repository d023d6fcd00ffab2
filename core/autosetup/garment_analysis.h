// Measures how a garment sits on the body, for the automatic set-up. The garment is the chosen
// primitives of a `WeldedMesh`, and `from_fastening` holds each point's geodesic distance from the
// pins, in metres.
#pragma once

#include <span>

#include "core/maps/welded_mesh.h"

namespace clothbake {

/// Returns whether the garment's normals point towards the vertical line through `axis`.
bool faces_the_body(const WeldedMesh& welded, const Vec3& axis);

/// Returns how much skinning stretches the garment crosswise for each radian that a joint turns, on
/// average. It is high where its two sides follow different limbs, as in a narrow skirt.
float strain_from_skinning(const WeldedMesh& welded, std::span<const float> from_fastening);

/// Returns the gap between the garment and the rest of the character, divided by the distance from
/// the pins, at the 5th percentile. It is infinite if nothing is under the garment.
float room_beneath(const WeldedMesh& welded, std::span<const float> from_fastening);

/// Returns roughly the mean angle at the edges, in radians, counting only the ridges or only the
/// valleys, whichever is less. It is high where folds have been modelled, and 0 on a plain cone.
float mean_fold(const Surface& surface);

}  // namespace clothbake
