#include "core/geometry/nearest.h"

#include <algorithm>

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

std::optional<SurfacePoint> nearest_within(const TriangleTree& tree, std::span<const Vec3> points,
                                           const Vec3& query, float reach) {
  return nearest_where(tree, points, query, reach, nullptr);
}

std::optional<SurfacePoint> nearest_where(const TriangleTree& tree, std::span<const Vec3> points,
                                          const Vec3& query, float reach,
                                          const std::function<bool(const Triangle&)>& counts) {
  // In one struct, so that the visitor is small enough to need no allocation.
  struct {
    std::span<const Vec3> points;
    Vec3 query;
    float least;
    std::optional<SurfacePoint> found;
  } state{points, query, reach * reach, {}};
  tree.search(query, state.least, [&state, &counts](const Triangle& triangle) {
    if (counts && !counts(triangle)) return;
    const glm::mat3 corners(state.points[triangle[0]], state.points[triangle[1]],
                            state.points[triangle[2]]);
    const Vec3 weights = nearest_on_triangle(state.query, corners[0], corners[1], corners[2]);
    const float squared = squared_length(corners * weights - state.query);
    if (!(squared < state.least)) return;
    state.least = squared;
    state.found = {triangle, weights, std::sqrt(squared)};
  });
  return state.found;
}

std::vector<SurfacePoint> nearest_points(std::span<const Vec3> points,
                                         std::span<const Triangle> triangles,
                                         std::span<const Vec3> queries) {
  const TriangleTree tree(points, triangles);
  std::vector<SurfacePoint> found(queries.size());
#pragma omp parallel for schedule(dynamic, 1024) if (queries.size() > 4096)
  for (std::size_t i = 0; i < queries.size(); ++i) {
    found[i] = nearest_within(tree, points, queries[i], kInfinity).value_or(SurfacePoint());
  }
  return found;
}

}  // namespace clothbake
