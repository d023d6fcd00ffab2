// Finds where triangles pass through each other.
#pragma once

#include <span>

#include "core/geometry/triangle_tree.h"

namespace clothbake {

/// Returns whether `triangle`, which joins `points`, passes through any of the tree's triangles,
/// which join `tree_points`. If both are the same points, triangles with a corner in common are
/// left out.
bool crosses_any(const Triangle& triangle, std::span<const Vec3> points, const TriangleTree& tree,
                 std::span<const Vec3> tree_points);

}  // namespace clothbake
