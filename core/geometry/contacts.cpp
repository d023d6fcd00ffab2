#include "core/geometry/contacts.h"

#include <algorithm>

#include "core/geometry/adjacency.h"
#include "core/geometry/nearest.h"
#include "core/geometry/ray.h"
#include "core/geometry/triangle_tree.h"

namespace clothbake {

std::vector<Triangle> contact_links(const Surface& surface) {
  constexpr float kTouching = 2e-4F;  // As a share of the surface's size.
  const std::vector<Vec3>& points = surface.points;
  const std::vector<Index> piece_of = connected_pieces(points.size(), surface.triangles);
  if (std::ranges::all_of(surface.triangles, [&](const Triangle& each) {
        return piece_of[each[0]] == piece_of[surface.triangles[0][0]];
      })) {
    return {};
  }
  const float gap = kTouching * diagonal(bounds_of(points));
  const TriangleTree tree(points, surface.triangles);
  const std::vector<Edge> edges = find_edges(surface);
  std::vector<Triangle> links(edges.size(), {kNoIndex});
#pragma omp parallel for schedule(dynamic, 1024)
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Edge& edge = edges[i];
    const float length = glm::distance(points[edge.a], points[edge.b]);
    const Ray ray{points[edge.a], (points[edge.b] - points[edge.a]) / length};
    float reach_squared = (length / 2 + gap) * (length / 2 + gap);
    tree.search(
        ray.origin + ray.direction * (length / 2), reach_squared, [&](const Triangle& other) {
          if (piece_of[other[0]] == piece_of[edge.a]) return;
          const glm::mat3 corners(points[other[0]], points[other[1]], points[other[2]]);
          const Vec3 place =
              ray.origin + ray.direction * std::min(first_hit(ray, points, {&other, 1}), length);
          if (glm::distance(
                  corners * nearest_on_triangle(place, corners[0], corners[1], corners[2]), place) >
              gap) {
            return;
          }
          const auto distance = [&](Index point) { return glm::distance(points[point], place); };
          const Index theirs = std::ranges::min(other, {}, distance);
          links[i] = {std::ranges::min(edge.a, edge.b, {}, distance), theirs, theirs};
          reach_squared = 0;
        });
  }
  std::erase_if(links, [](const Triangle& link) { return link[0] == kNoIndex; });
  return links;
}

}  // namespace clothbake
