#include "core/geometry/winding.h"

#include <algorithm>

#include "core/geometry/adjacency.h"

namespace clothbake {
namespace {

bool runs_from(const Triangle& triangle, Index a, Index b) {
  const auto place = static_cast<std::size_t>(std::ranges::find(triangle, a) - triangle.begin());
  return triangle[(place + 1) % 3] == b;
}

}  // namespace

std::vector<Triangle> wound_alike(const Surface& surface) {
  std::vector<Triangle> triangles = surface.triangles;
  // For each triangle, its neighbours, and whether they disagree with it.
  std::vector<std::vector<std::pair<Index, bool>>> neighbours(triangles.size());
  for (const auto& [a, b, left, right] : find_edges(surface)) {
    if (right == kNoIndex) continue;
    const bool differ = runs_from(triangles[left], a, b) == runs_from(triangles[right], a, b);
    neighbours[left].emplace_back(right, differ);
    neighbours[right].emplace_back(left, differ);
  }
  std::vector<bool> is_seen(triangles.size(), false);
  for (Index start = 0; start < triangles.size(); ++start) {
    if (is_seen[start]) continue;
    is_seen[start] = true;
    std::vector<std::pair<Index, bool>> piece{{start, false}};
    std::size_t turned = 0;
    for (std::size_t i = 0; i < piece.size(); ++i) {
      const auto [triangle, is_turned] = piece[i];
      turned += is_turned ? 1 : 0;
      for (const auto& [other, differs] : neighbours[triangle]) {
        if (!is_seen[other]) piece.emplace_back(other, is_turned != differs);
        is_seen[other] = true;
      }
    }
    for (const auto& [triangle, is_turned] : piece) {
      if (is_turned != (2 * turned > piece.size())) turn_over({&triangles[triangle], 1});
    }
  }
  return triangles;
}

void turn_over(std::span<Triangle> triangles) {
  for (Triangle& triangle : triangles) std::swap(triangle[1], triangle[2]);
}

float outwardness(std::span<const Vec3> points, std::span<const Triangle> triangles,
                  const Vec3& axis) {
  float outward = 0.0F;
  float total = 0.0F;
  for (const Triangle& triangle : triangles) {
    const Vec3 face = area_vector(points, triangle);
    const Vec3 arm = points[triangle[0]] - axis;
    outward += glm::dot(face, unit_or({arm.x, 0, arm.z}, Vec3(0)));
    total += glm::length(face);
  }
  return total > 0 ? outward / total : 0.0F;
}

float fullness(const Surface& surface) {
  const Bounds bounds = bounds_of(surface.points);
  const Vec3 middle = (bounds.min + bounds.max) / 2.0F;
  float volume = 0.0F;
  float total = 0.0F;
  for (const Triangle& triangle : surface.triangles) {
    const Vec3 face = area_vector(surface.points, triangle);
    volume += glm::dot(face, surface.points[triangle[0]] - middle) / 6;
    total += glm::length(face) / 2;
  }
  return total > 0 ? volume / (total * std::sqrt(total)) : 0.0F;
}

}  // namespace clothbake
