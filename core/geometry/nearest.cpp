#include "core/geometry/nearest.h"

#include <algorithm>

#include "core/geometry/triangle_tree.h"

namespace clothbake {

Vec3 nearest_on_triangle(const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c) {
  const std::array arms{a - point, b - point, c - point};
  const Vec3 normal = glm::cross(b - a, c - a);
  const Vec3 areas(glm::dot(normal, glm::cross(arms[1], c - b)),
                   glm::dot(normal, glm::cross(arms[2], a - c)),
                   glm::dot(normal, glm::cross(arms[0], b - a)));
  if (areas.x > 0 && areas.y > 0 && areas.z > 0) return areas / (areas.x + areas.y + areas.z);

  Vec3 best(1, 0, 0);
  float least = kInfinity;
  for (std::size_t from = 0; from < 3; ++from) {
    const std::size_t to = (from + 1) % 3;
    const Vec3 edge = arms[to] - arms[from];
    const float along = -glm::dot(arms[from], edge);
    const float share = along <= 0 ? 0.0F : std::min(along / squared_length(edge), 1.0F);
    const float squared = squared_length(arms[from] + edge * share);
    if (squared >= least) continue;
    least = squared;
    best = Vec3(0);
    best[static_cast<int>(from)] = 1 - share;
    best[static_cast<int>(to)] = share;
  }
  return best;
}

std::vector<SurfacePoint> nearest_points(std::span<const Vec3> points,
                                         std::span<const Triangle> triangles,
                                         std::span<const Vec3> queries) {
  const TriangleTree tree(points, triangles);
  std::vector<SurfacePoint> found(queries.size());
#pragma omp parallel for schedule(dynamic, 1024)
  for (std::size_t i = 0; i < queries.size(); ++i) {
    float least = kInfinity;
    tree.search(queries[i], least, [&](const Triangle& triangle) {
      const glm::mat3 corners(points[triangle[0]], points[triangle[1]], points[triangle[2]]);
      const Vec3 weights = nearest_on_triangle(queries[i], corners[0], corners[1], corners[2]);
      const float squared = squared_length(corners * weights - queries[i]);
      if (!(squared < least)) return;
      least = squared;
      found[i] = {triangle, weights, std::sqrt(squared)};
    });
  }
  return found;
}

}  // namespace clothbake
