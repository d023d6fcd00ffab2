#pragma once

#include "core/geometry/surface.h"

namespace clothbake {

/// The triangles of a garment that are its cloth proper: not the inner layer and the rim of a thick
/// one, nor loose buttons, trims and linings. Those of a plain sheet are returned as they are, and
/// those of a thick one face away from its inner layer. The body's upright axis goes through
/// `axis`.
std::vector<Triangle> outer_layer(const Surface& garment, const Vec3& axis);

}  // namespace clothbake
