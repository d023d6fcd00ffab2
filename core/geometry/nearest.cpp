// A tree of boxes. One of points, such as nanoflann's, misses a large triangle beside small ones.
#include "core/geometry/nearest.h"

#include <algorithm>

namespace clothbake {
namespace {

constexpr std::size_t kLargestLeaf = 4;

float squared_distance(const Bounds& box, const Vec3& point) {
  return squared_length(point - glm::clamp(point, box.min, box.max));
}

/// Node 1 is the root, and the children of node n are 2n and 2n + 1; each halves its triangles.
class TriangleTree {
 public:
  TriangleTree(std::span<const Vec3> points, std::span<const Triangle> triangles)
      : points_(points), triangles_(triangles.begin(), triangles.end()) {
    build(1, triangles_);
  }

  [[nodiscard]] SurfacePoint nearest(const Vec3& query) const {
    SurfacePoint best{.corners = triangles_.front(), .distance = kInfinity};
    search(1, triangles_, query, best);
    best.distance = std::sqrt(best.distance);
    return best;
  }

 private:
  void build(std::size_t node, std::span<Triangle> own) {
    Bounds box;
    for (const Triangle& triangle : own) {
      for (const Index corner : triangle) include(box, points_[corner]);
    }
    boxes_.resize(std::max(boxes_.size(), node + 1));
    boxes_[node] = box;
    if (own.size() <= kLargestLeaf) return;
    std::ranges::nth_element(
        own, own.begin() + std::ssize(own) / 2, {},
        [this, axis = longest_axis(box)](const Triangle& each) {
          return std::pair(points_[each[0]][axis] + points_[each[1]][axis] + points_[each[2]][axis],
                           each);
        });
    build(2 * node, own.first(own.size() / 2));
    build(2 * node + 1, own.subspan(own.size() / 2));
  }

  /// While searching, `best.distance` is squared.
  void search(std::size_t node, std::span<const Triangle> own, const Vec3& query,
              SurfacePoint& best) const {
    if (squared_distance(boxes_[node], query) >= best.distance) return;
    if (own.size() > kLargestLeaf) {
      const std::array halves{own.first(own.size() / 2), own.subspan(own.size() / 2)};
      const std::size_t nearer =
          squared_distance(boxes_[2 * node], query) <= squared_distance(boxes_[2 * node + 1], query)
              ? 0
              : 1;
      for (const std::size_t half : {nearer, 1 - nearer})
        search(2 * node + half, halves[half], query, best);
      return;
    }
    for (const Triangle& triangle : own) {
      const glm::mat3 corners(points_[triangle[0]], points_[triangle[1]], points_[triangle[2]]);
      const Vec3 weights = nearest_on_triangle(query, corners[0], corners[1], corners[2]);
      const float squared = squared_length(corners * weights - query);
      if (squared < best.distance) best = {triangle, weights, squared};
    }
  }

  std::span<const Vec3> points_;
  std::vector<Triangle> triangles_;
  std::vector<Bounds> boxes_;
};

}  // namespace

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
  for (std::size_t i = 0; i < queries.size(); ++i) found[i] = tree.nearest(queries[i]);
  return found;
}

}  // namespace clothbake
