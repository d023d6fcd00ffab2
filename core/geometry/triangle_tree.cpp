#include "core/geometry/triangle_tree.h"

#include <algorithm>
#include <bit>

#include "core/base/processor.h"

namespace clothbake {
namespace {

constexpr std::size_t kTrianglesPerTask = 10'000;

float squared_distance(const Bounds& box, const Vec3& point) {
  return squared_length(point - glm::clamp(point, box.min, box.max));
}

struct Middle {
  Vec3 sum;  ///< The sum of the corners: three times the centroid.
  Index triangle;
};

/// Splits recursively at the median of the longest axis, until each part fits in a leaf.
void halve(std::span<Middle> own) {
  if (own.size() <= TriangleTree::kLargestLeaf) return;
  Bounds box;
  for (const Middle& each : own) include(box, each.sum);
  const auto place = [axis = longest_axis(box)](const Middle& each) {
    return std::pair(each.sum[axis], each.triangle);
  };
  std::ranges::nth_element(own, own.begin() + std::ssize(own) / 2, {}, place);
  if (own.size() > kTrianglesPerTask) {
#pragma omp task
    halve(own.first(own.size() / 2));
  } else {
    halve(own.first(own.size() / 2));
  }
  halve(own.subspan(own.size() / 2));
}

}  // namespace

TriangleTree::TriangleTree(std::span<const Vec3> points, std::span<const Triangle> triangles)
    : points_(points), triangles_(triangles.size()) {
  std::vector<Middle> middles(triangles.size());
  for (Index i = 0; i < triangles.size(); ++i) {
    middles[i] = {points[triangles[i][0]] + points[triangles[i][1]] + points[triangles[i][2]], i};
  }
#pragma omp parallel if (threads_for(middles.size(), kTrianglesPerTask) > 1)
#pragma omp single
  halve(middles);
  std::ranges::transform(middles, triangles_.begin(),
                         [&](const Middle& each) { return triangles[each.triangle]; });
  boxes_.resize(2 * std::bit_ceil((triangles.size() + kLargestLeaf - 1) / kLargestLeaf));
  refit(1, triangles_);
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
