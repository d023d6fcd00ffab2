#pragma once

#include "core/geometry/nearest.h"

namespace clothbake {

struct Subdivision {
  std::vector<SurfacePoint> vertices;  ///< As blends of the old ones, which come first.
  std::vector<Triangle> triangles;     ///< The parts of each old one, in the old order.
};

/// Halves edges of the triangles that `is_chosen` marks, longest first, until none is longer than
/// `longest`. Vertices with one entry in `point_of` are one point, so seams stay shut.
Subdivision subdivide(std::span<const Vec3> positions, std::span<const Index> point_of,
                      std::span<const Triangle> triangles, const std::vector<bool>& is_chosen,
                      float longest);

}  // namespace clothbake
