#pragma once

#include <span>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// Vertices joined into points. Files split a point wherever its UVs, normal or material change.
struct Weld {
  std::vector<Index> point_of;      ///< For each vertex, its point.
  std::vector<Index> first_vertex;  ///< For each point, the lowest vertex there.
};

/// Joins vertices that lie within rounding error of each other: a millionth of the whole's size.
Weld weld(std::span<const Vec3> vertices);

/// `triangles` with their corners renumbered by `point_of`. Those that collapse, or that repeat
/// an earlier one in either winding, are left out.
std::vector<Triangle> welded_triangles(std::span<const Triangle> triangles,
                                       std::span<const Index> point_of);

}  // namespace clothbake
