#include "core/geometry/crossings.h"

namespace clothbake {
namespace {

using CornerPoints = std::array<Vec3, 3>;

/// Returns whether an edge of `a` passes through the inside of `b`.
bool pierces(const CornerPoints& a, const CornerPoints& b) {
  const Vec3 normal = glm::cross(b[1] - b[0], b[2] - b[0]);
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3& to = a[(i + 1) % 3];
    const float from_height = glm::dot(a[i] - b[0], normal);
    const float to_height = glm::dot(to - b[0], normal);
    if (!(from_height < 0 && to_height > 0) && !(from_height > 0 && to_height < 0)) continue;
    const Vec3 point = glm::mix(a[i], to, from_height / (from_height - to_height));
    const auto is_inside = [&](std::size_t from, std::size_t next) {
      return glm::dot(glm::cross(b[from] - point, b[next] - point), normal) > 0;
    };
    if (is_inside(0, 1) && is_inside(1, 2) && is_inside(2, 0)) return true;
  }
  return false;
}

}  // namespace

bool crosses_any(const Triangle& triangle, std::span<const Vec3> points, const TriangleTree& tree,
                 std::span<const Vec3> tree_points) {
  const CornerPoints own{points[triangle[0]], points[triangle[1]], points[triangle[2]]};
  const Bounds box = bounds_of(own);
  const bool is_same_mesh = points.data() == tree_points.data();
  bool is_crossed = false;
  tree.traverse(
      [&](const Bounds& other) { return !is_crossed && overlap(box, other); },
      [&](const Triangle& each) {
        if (is_same_mesh && std::ranges::find_first_of(each, triangle) != each.end()) return;
        const CornerPoints other{tree_points[each[0]], tree_points[each[1]], tree_points[each[2]]};
        is_crossed = is_crossed || (overlap(box, bounds_of(other)) &&
                                    (pierces(own, other) || pierces(other, own)));
      });
  return is_crossed;
}

}  // namespace clothbake
