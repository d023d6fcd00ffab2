// Cuts a polygon into triangles, by ear clipping.
#pragma once

#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// Returns triangles that cover the polygon with these corners, as indices into `corners`. The
/// polygon may be concave. A small convex one gives a fan from its first corner.
std::vector<Triangle> triangulate(std::span<const Vec3> corners);

}  // namespace clothbake
