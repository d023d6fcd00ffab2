#include "core/geometry/surface.h"

#include <algorithm>
#include <numeric>

#include "core/base/statistics.h"

namespace clothbake {

std::vector<Vec3> point_normals(std::span<const Vec3> points, std::span<const Triangle> triangles) {
  std::vector<Vec3> normals(points.size(), Vec3(0));
  for (const Triangle& triangle : triangles) {
    const Vec3 face = area_vector(points, triangle);
    for (const Index corner : triangle) normals[corner] += face;
  }
  for (Vec3& normal : normals) normal = unit_or(normal, {0, 1, 0});
  return normals;
}

std::vector<Index> connected_pieces(std::size_t point_count, std::span<const Triangle> triangles) {
  std::vector<Index> parent(point_count);
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](Index point) {
    while (parent[point] != point) point = parent[point] = parent[parent[point]];
    return point;
  };
  for (const auto& [a, b, c] : triangles) {
    const Triangle roots{root(a), root(b), root(c)};
    for (const Index each : roots) parent[each] = std::ranges::min(roots);
  }
  for (Index point = 0; point < parent.size(); ++point) parent[point] = root(point);
  return parent;
}

std::vector<bool> used_points(std::size_t point_count, std::span<const Triangle> triangles) {
  std::vector<bool> used(point_count, false);
  for (const auto& [a, b, c] : triangles) used[a] = used[b] = used[c] = true;
  return used;
}

std::vector<Index> compact(std::span<Triangle> triangles) {
  Index lowest = kNoIndex;
  Index highest = 0;
  for (const Triangle& triangle : triangles) {
    lowest = std::min(lowest, std::ranges::min(triangle));
    highest = std::max(highest, std::ranges::max(triangle));
  }
  std::vector<Index> numbers(triangles.empty() ? 0 : highest - lowest + 1, kNoIndex);
  for (const auto& [a, b, c] : triangles) {
    numbers[a - lowest] = numbers[b - lowest] = numbers[c - lowest] = 0;
  }
  std::vector<Index> kept;
  for (Index i = 0; i < numbers.size(); ++i) {
    if (numbers[i] == kNoIndex) continue;
    numbers[i] = static_cast<Index>(kept.size());
    kept.push_back(lowest + i);
  }
  for (Triangle& triangle : triangles) {
    for (Index& corner : triangle) corner = numbers[corner - lowest];
  }
  return kept;
}

float cell_size_of(const std::vector<float>& areas) { return std::sqrt(quantile(areas, 0.5)); }

std::vector<float> point_areas(const Surface& surface) {
  std::vector<float> areas(surface.points.size(), 0.0F);
  for (const Triangle& triangle : surface.triangles) {
    const float share = area(surface.points, triangle) / 3;
    for (const Index corner : triangle) areas[corner] += share;
  }
  const float least = std::max(0.1F * quantile(areas, 0.5), 1e-12F);
  for (float& each : areas) each = std::max(each, least);
  return areas;
}

std::vector<float> longest_edges(const Surface& surface) {
  std::vector<float> longest(surface.points.size(), 0.0F);
  for (const auto& [a, b, c] : surface.triangles) {
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
      const float length = glm::distance(surface.points[from], surface.points[to]);
      longest[from] = std::max(longest[from], length);
      longest[to] = std::max(longest[to], length);
    }
  }
  return longest;
}

}  // namespace clothbake
