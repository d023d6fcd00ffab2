// Welds coincident vertices into points, which restores the connectivity that files break wherever
// UVs, normals or materials change.
#pragma once

#include <span>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// The mapping between a mesh's vertices and the points that they were welded into.
struct Weld {
  std::vector<Index> point_of;      ///< For each vertex, its point.
  std::vector<Index> first_vertex;  ///< For each point, the lowest vertex that was welded into it.
};

/// Welds vertices that lie within rounding error of each other: a millionth of the diagonal of
/// their bounding box.
Weld weld(std::span<const Vec3> vertices);

/// Returns `triangles` with their corners renumbered by `point_of`. Triangles that become
/// degenerate, or that repeat an earlier one in either winding, are dropped.
std::vector<Triangle> welded_triangles(std::span<const Triangle> triangles,
                                       std::span<const Index> point_of);

}  // namespace clothbake
