// The welded triangle mesh that the geometry algorithms work on, with its basic measures: areas,
// normals, connected components and edge lengths.
#pragma once

#include <span>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// A welded triangle mesh: no point is split at a seam, and no triangle is repeated.
struct Surface {
  std::vector<Vec3> points;
  std::vector<Triangle> triangles;
};

/// Returns the triangle's normal, with a length of twice its area.
inline Vec3 area_vector(std::span<const Vec3> points, const Triangle& triangle) {
  const Vec3& first = points[triangle[0]];
  return glm::cross(points[triangle[1]] - first, points[triangle[2]] - first);
}

inline float area(std::span<const Vec3> points, const Triangle& triangle) {
  return glm::length(area_vector(points, triangle)) / 2;
}

inline float total_area(const Surface& surface) {
  double total = 0.0;
  for (const Triangle& triangle : surface.triangles) total += area(surface.points, triangle);
  return static_cast<float>(total);
}

/// Returns the corner of `triangle` that is neither `a` nor `b`. Both must be corners of it.
inline Index third_corner(const Triangle& triangle, Index a, Index b) {
  return triangle[0] ^ triangle[1] ^ triangle[2] ^ a ^ b;
}

/// If a mean of unit normals is shorter than this, they have cancelled out and give no direction.
constexpr float kCancelledNormal = 0.05F;

/// Returns a unit normal for each point: the area-weighted mean of the faces around it.
std::vector<Vec3> point_normals(std::span<const Vec3> points, std::span<const Triangle> triangles);

/// Labels connected components: returns for each point the lowest index that it is connected to.
std::vector<Index> connected_pieces(std::size_t point_count, std::span<const Triangle> triangles);

/// Returns for each point whether it is a corner of any of `triangles`.
std::vector<bool> used_points(std::size_t point_count, std::span<const Triangle> triangles);

/// Renumbers the corners of `triangles` from 0 with no gaps. Returns each point's old index.
std::vector<Index> compact(std::span<Triangle> triangles);

/// Returns each point's share of the surface area, but at least a tenth of the median share: a
/// particle with almost no mass could not pass on its neighbours' pull.
std::vector<float> point_areas(const Surface& surface);

/// Returns the side of a square with the median of those areas.
float cell_size_of(const std::vector<float>& areas);

/// Returns for each point the length of the longest edge that meets it.
std::vector<float> longest_edges(const Surface& surface);

}  // namespace clothbake
