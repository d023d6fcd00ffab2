#include "core/binding/panels.h"

#include <map>

#include "core/geometry/adjacency.h"
#include "core/geometry/nearest.h"

namespace clothbake {
namespace {

constexpr float kLeastOpposed = 0.3F;  ///< The cosine by which two panels must face each other.

struct Border {
  std::vector<Triangle> edges;  ///< Each with its second end twice.
  /// For each edge, by its ends, the direction in which its panel would run on.
  std::map<std::pair<Index, Index>, Vec3> outward;
  std::map<Index, std::vector<Index>> neighbours;
};

Border find_border(const Surface& surface) {
  Border border;
  const std::vector<Vec3>& points = surface.points;
  for (const auto& [a, b, left, right] : find_edges(surface)) {
    if (right != kNoIndex) continue;
    const Vec3 along = unit_or(points[b] - points[a], Vec3(0));
    const Vec3 away = points[a] - points[third_corner(surface.triangles[left], a, b)];
    border.edges.push_back({a, b, b});
    border.outward[{a, b}] = border.outward[{b, a}] =
        unit_or(away - along * glm::dot(away, along), Vec3(0));
    border.neighbours[a].push_back(b);
    border.neighbours[b].push_back(a);
  }
  return border;
}

float distance_to_edge(const Vec3& place, const Vec3& from, const Vec3& to) {
  const float share =
      std::clamp(glm::dot(place - from, to - from) / squared_length(to - from), 0.0F, 1.0F);
  return glm::distance(place, glm::mix(from, to, share));
}

/// Returns the nearest end of the border edges that face the border edge from `point` to `next`.
Index facing_point(const Surface& surface, const Border& border, const TriangleTree& tree,
                   Index point, Index next, float widest_gap) {
  const std::vector<Vec3>& points = surface.points;
  const std::vector<Index>& beside = border.neighbours.at(point);
  const Vec3 outward = border.outward.at({point, next});
  // A wider gap, for the mesh's density, is a slit or a hole.
  const float gap = std::min(widest_gap, 0.5F * glm::distance(points[point], points[next]));
  std::pair<float, Index> nearest{kInfinity, point};
  tree.search(points[point], gap * gap, [&](const Triangle& edge) {
    const auto is_own = [&](Index end) {
      return end == point || std::ranges::count(beside, end) > 0;
    };
    if (is_own(edge[0]) || is_own(edge[1]) ||
        glm::dot(outward, border.outward.at({edge[0], edge[1]})) > -kLeastOpposed ||
        !(distance_to_edge(points[point], points[edge[0]], points[edge[1]]) <= gap)) {
      return;
    }
    for (const Index end : edge) {
      nearest = std::min(nearest, {glm::distance(points[end], points[point]), end});
    }
  });
  return nearest.second;
}

}  // namespace

std::vector<Index> sew_panels(const Surface& surface, float widest_gap) {
  const Border border = find_border(surface);
  std::vector<Triangle> stitches;
  std::vector<float> spacings(surface.points.size(), 0.0F);
  if (!border.edges.empty()) {
    const TriangleTree tree(surface.points, border.edges);
    for (const auto& [point, beside] : border.neighbours) {
      for (const Index next : beside) {
        const Index other = facing_point(surface, border, tree, point, next, widest_gap);
        stitches.push_back({point, other, other});
        spacings[point] += glm::distance(surface.points[point], surface.points[next]);
      }
    }
  }
  // A lone stitch joins two borders that only pass each other, or closes the end of a slit.
  std::vector<bool> is_stitched(surface.points.size(), false);
  for (const auto& [point, other, same] : stitches) {
    if (point != other) is_stitched[point] = is_stitched[other] = true;
  }
  std::erase_if(stitches, [&](const Triangle& each) {
    return std::ranges::none_of(border.neighbours.at(each[0]),
                                [&](Index next) { return is_stitched[next] && next != each[1]; });
  });
  // The points of a stitch go to the one on the coarsest border.
  std::vector<Index> sewn_to = connected_pieces(surface.points.size(), stitches);
  std::vector<Index> leaders = sewn_to;
  for (Index point = 0; point < sewn_to.size(); ++point) {
    Index& leader = leaders[sewn_to[point]];
    if (spacings[point] > 1.2F * spacings[leader]) leader = point;
  }
  for (Index& each : sewn_to) each = leaders[each];
  return sewn_to;
}

}  // namespace clothbake
