#include "core/geometry/seams.h"

#include <map>

#include "core/geometry/adjacency.h"

namespace clothbake {
namespace {

using SeamCell = std::array<std::int64_t, 3>;

/// Returns for each border point how far it may move, and 0 for the other points.
std::vector<float> sewing_reaches(const Surface& surface, float tolerance) {
  std::vector<float> reaches(surface.points.size(), tolerance);
  std::vector<bool> is_border(reaches.size(), false);
  for (const auto& [a, b, left, right] : find_edges(surface)) {
    const float length = glm::distance(surface.points[a], surface.points[b]);
    for (const Index end : {a, b}) {
      reaches[end] = std::min(reaches[end], length / 4);
      if (right == kNoIndex) is_border[end] = true;
    }
  }
  for (std::size_t point = 0; point < reaches.size(); ++point) {
    if (!is_border[point]) reaches[point] = 0;
  }
  return reaches;
}

}  // namespace

std::vector<bool> border_points(const Surface& surface) {
  std::vector<bool> is_border(surface.points.size(), false);
  for (const Edge& edge : find_edges(surface)) {
    if (edge.right == kNoIndex) is_border[edge.a] = is_border[edge.b] = true;
  }
  return is_border;
}

Weld sew_borders(const Surface& surface, float tolerance) {
  const std::vector<Vec3>& points = surface.points;
  const std::vector<float> reaches = sewing_reaches(surface, tolerance);
  // With cells of twice the tolerance, a point's partners lie in the eight cells nearest to it.
  const double cell_size = std::max(2.0 * tolerance, 1e-9);
  const auto cell_of = [&](Index point, int corner) {
    const DVec3 shift(corner % 2 - 0.5, corner / 2 % 2 - 0.5, corner < 4 ? -0.5 : 0.5);
    const DVec3 cell =
        glm::floor(DVec3(points[point]) / cell_size + (corner < 0 ? DVec3(0) : shift));
    return SeamCell{static_cast<std::int64_t>(cell.x), static_cast<std::int64_t>(cell.y),
                    static_cast<std::int64_t>(cell.z)};
  };

  Weld result;
  std::map<SeamCell, std::vector<Index>> cells;
  for (Index point = 0; point < points.size(); ++point) {
    Index partner = kNoIndex;
    for (int corner = 0; corner < 8 && reaches[point] > 0; ++corner) {
      const auto cell = cells.find(cell_of(point, corner));
      if (cell == cells.end()) continue;
      for (const Index other : cell->second) {
        const float reach = std::min(reaches[point], reaches[other]);
        if (glm::distance(points[point], points[other]) <= reach) {
          partner = std::min(partner, other);
        }
      }
    }
    if (partner != kNoIndex) {
      result.point_of.push_back(result.point_of[partner]);
      continue;
    }
    result.point_of.push_back(static_cast<Index>(result.first_vertex.size()));
    result.first_vertex.push_back(point);
    if (reaches[point] > 0) cells[cell_of(point, -1)].push_back(point);
  }
  return result;
}

}  // namespace clothbake
