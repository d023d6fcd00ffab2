#include "core/geometry/triangle_tree.h"

#include <algorithm>

namespace clothbake {
namespace {

constexpr std::size_t kLargestLeaf = 4;

float squared_distance(const Bounds& box, const Vec3& point) {
  return squared_length(point - glm::clamp(point, box.min, box.max));
}

}  // namespace

TriangleTree::TriangleTree(std::span<const Vec3> points, std::span<const Triangle> triangles)
    : points_(points), triangles_(triangles.begin(), triangles.end()) {
  build(1, triangles_);
}

void TriangleTree::build(std::size_t node, std::span<Triangle> own) {
  Bounds box;
  for (const Triangle& triangle : own) {
    for (const Index corner : triangle) include(box, points_[corner]);
  }
  boxes_.resize(std::max(boxes_.size(), node + 1));
  boxes_[node] = box;
  if (own.size() <= kLargestLeaf) return;
  const auto place = [this, axis = longest_axis(box)](const Triangle& each) {
    return std::pair(points_[each[0]][axis] + points_[each[1]][axis] + points_[each[2]][axis],
                     each);
  };
  std::ranges::nth_element(own, own.begin() + std::ssize(own) / 2, {}, place);
  build(2 * node, own.first(own.size() / 2));
  build(2 * node + 1, own.subspan(own.size() / 2));
}

void TriangleTree::refit(std::span<const Vec3> points) {
  points_ = points;
  refit(1, triangles_);
}

const Bounds& TriangleTree::refit(std::size_t node, std::span<const Triangle> own) {
  Bounds& box = boxes_[node] = {};
  if (own.size() > kLargestLeaf) {
    include(box, refit(2 * node, own.first(own.size() / 2)));
    include(box, refit(2 * node + 1, own.subspan(own.size() / 2)));
    return box;
  }
  for (const Triangle& triangle : own) {
    for (const Index corner : triangle) include(box, points_[corner]);
  }
  return box;
}

void TriangleTree::search(std::size_t node, std::span<const Triangle> own, const Vec3& centre,
                          const float& reach_squared,
                          const std::function<void(const Triangle&)>& visit) const {
  if (squared_distance(boxes_[node], centre) >= reach_squared) return;
  if (own.size() <= kLargestLeaf) {
    for (const Triangle& triangle : own) visit(triangle);
    return;
  }
  const std::array halves{own.first(own.size() / 2), own.subspan(own.size() / 2)};
  const std::size_t nearer =
      squared_distance(boxes_[2 * node], centre) <= squared_distance(boxes_[2 * node + 1], centre)
          ? 0
          : 1;
  for (const std::size_t half : {nearer, 1 - nearer}) {
    search(2 * node + half, halves[half], centre, reach_squared, visit);
  }
}

}  // namespace clothbake
