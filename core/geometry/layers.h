// Reduces a garment that was modelled with thickness or trims to the single sheet to simulate.
#pragma once

#include "core/geometry/surface.h"

namespace clothbake {

/// Returns the triangles of the garment's outer layer. It drops the inner layer and the rim of a
/// thick garment, and detached buttons, trims and close layers. A plain sheet's triangles are
/// returned unchanged, and a thick garment's are wound to face away from its inner layer. `axis` is
/// a point on the body's vertical axis.
std::vector<Triangle> outer_layer(const Surface& garment, const Vec3& axis);

/// Works as `outer_layer` does, but keeps each large, close layer that has a pinned point and lies
/// clear of the others. Cloth that collides with itself can keep such layers apart.
std::vector<Triangle> separate_layers(const Surface& garment, const Vec3& axis,
                                      const std::vector<bool>& is_pinned);

}  // namespace clothbake
