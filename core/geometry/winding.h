// Makes a surface's triangle winding consistent, and measures whether it faces in or out.
#pragma once

#include "core/geometry/surface.h"

namespace clothbake {

/// Returns the surface's triangles, flipping those whose winding disagrees with the majority in
/// their connected component.
std::vector<Triangle> wound_alike(const Surface& surface);

/// Reverses the winding of each triangle.
void turn_over(std::span<Triangle> triangles);

/// Returns how much the faces point away from the vertical line through `axis`, weighted by area:
/// from -1 (all towards it) to 1 (all away from it).
float outwardness(std::span<const Vec3> points, std::span<const Triangle> triangles,
                  const Vec3& axis);

/// Returns the signed volume that the faces enclose around their centre, divided by their area to
/// the power 1.5. It is 0.09 for a sphere, 0 for a flat sheet, and negative if they face inwards.
float fullness(const Surface& surface);

}  // namespace clothbake
