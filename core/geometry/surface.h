#pragma once

#include <span>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// Points and the triangles between them, with no seams and no repeated triangle.
struct Surface {
  std::vector<Vec3> points;
  std::vector<Triangle> triangles;
};

/// The triangle's normal, at a length of twice its area.
inline Vec3 area_vector(std::span<const Vec3> points, const Triangle& triangle) {
  const Vec3& first = points[triangle[0]];
  return glm::cross(points[triangle[1]] - first, points[triangle[2]] - first);
}

inline float area(std::span<const Vec3> points, const Triangle& triangle) {
  return glm::length(area_vector(points, triangle)) / 2;
}

/// The corner of `triangle` that is neither `a` nor `b`.
inline Index third_corner(const Triangle& triangle, Index a, Index b) {
  return triangle[0] ^ triangle[1] ^ triangle[2] ^ a ^ b;
}

/// Unit normals whose mean is shorter than this point in no one direction.
constexpr float kCancelledNormal = 0.05F;

/// Unit normals at `points`, from the faces around each, weighted by area.
std::vector<Vec3> point_normals(std::span<const Vec3> points, std::span<const Triangle> triangles);

/// For each point, the lowest point that triangles connect it to: a label for its piece.
std::vector<Index> connected_pieces(std::size_t point_count, std::span<const Triangle> triangles);

/// For each point, whether it is a corner of any of `triangles`.
std::vector<bool> used_points(std::size_t point_count, std::span<const Triangle> triangles);

/// Renumbers the corners of `triangles` from 0 with no gaps, and returns the old number of each.
std::vector<Index> compact(std::span<Triangle> triangles);

/// The area that each point stands for, but at least a tenth of the usual: a particle with next to
/// no mass could not pass its neighbours' pull on.
std::vector<float> point_areas(const Surface& surface);

/// For each point, the length of the longest edge there.
std::vector<float> longest_edges(const Surface& surface);

}  // namespace clothbake
