// Which way a surface faces.
#pragma once

#include "core/geometry/surface.h"

namespace clothbake {

/// The triangles, with those turned over that disagree with most of their piece.
std::vector<Triangle> wound_alike(const Surface& surface);

void turn_over(std::span<Triangle> triangles);

/// From -1 to 1: how far the faces point away from the upright line through `axis`.
float outwardness(std::span<const Vec3> points, std::span<const Triangle> triangles,
                  const Vec3& axis);

/// The volume that the faces enclose around their middle, over the cube of the root of their area.
/// A ball has 0.09 and a flat sheet none; it is negative if they face inwards.
float fullness(const Surface& surface);

}  // namespace clothbake
