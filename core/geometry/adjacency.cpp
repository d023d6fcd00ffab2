#include "core/geometry/adjacency.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace clothbake {

Fans::Fans(std::size_t point_count, std::span<const Triangle> triangles)
    : starts_(point_count + 1, 0), triangles_(3 * triangles.size()) {
  for (const Triangle& triangle : triangles) {
    for (const Index corner : triangle) ++starts_[corner + 1];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::vector<Index> next = starts_;
  for (Index triangle = 0; triangle < triangles.size(); ++triangle) {
    for (const Index corner : triangles[triangle]) triangles_[next[corner]++] = triangle;
  }
}

std::vector<Edge> find_edges(const Surface& surface) {
  return find_edges(surface, Fans(surface.points.size(), surface.triangles));
}

std::vector<Edge> find_edges(const Surface& surface, const Fans& fans) {
  std::vector<Edge> edges;
  edges.reserve(surface.points.size() + surface.triangles.size());
  std::vector<std::pair<Index, Index>> sides;  // The far point, and the triangle.
  for (Index point = 0; point < surface.points.size(); ++point) {
    sides.clear();
    for (const Index triangle : fans.around(point)) {
      for (const Index corner : surface.triangles[triangle]) {
        if (corner > point) sides.emplace_back(corner, triangle);
      }
    }
    std::ranges::sort(sides);
    for (std::size_t i = 0; i < sides.size(); ++i) {
      const auto [far, triangle] = sides[i];
      if (i + 1 < sides.size() && sides[i + 1].first == far) {
        edges.push_back({point, far, triangle, sides[i + 1].second});
      } else if (i == 0 || sides[i - 1].first != far) {
        edges.push_back({point, far, triangle, kNoIndex});
      }
    }
  }
  return edges;
}

}  // namespace clothbake
