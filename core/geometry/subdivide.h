// Refines a triangle mesh by longest-edge bisection, without opening its seams.
#pragma once

#include "core/geometry/nearest.h"

namespace clothbake {

/// A subdivided mesh, expressed in terms of the original one.
struct Subdivision {
  /// Barycentric blends of the original vertices, which come first.
  std::vector<SurfacePoint> vertices;
  std::vector<Triangle> triangles;  ///< The parts of each original triangle, in the original order.
};

/// Bisects the edges of the triangles that `is_chosen` marks, longest first, until none is longer
/// than `longest`. Vertices with the same `point_of` value count as one point, so seams stay
/// closed.
Subdivision subdivide(std::span<const Vec3> positions, std::span<const Index> point_of,
                      std::span<const Triangle> triangles, const std::vector<bool>& is_chosen,
                      float longest);

}  // namespace clothbake
