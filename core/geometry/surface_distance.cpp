#include "core/geometry/surface_distance.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

#include "core/geometry/adjacency.h"

namespace clothbake {
namespace {

/// Returns the time at which a straight front that passed `a` at `at_a` and `b` at `at_b` reaches
/// `c`. If it does not arrive through the edge between them, the direct path from `a` is used.
float arrival(const DVec3& a, double at_a, const DVec3& b, double at_b, const DVec3& c) {
  const double direct = at_a + glm::distance(a, c);
  const double base = glm::distance(a, b);
  if (!(std::abs(at_b - at_a) < base)) return static_cast<float>(direct);
  const DVec3 axis = (b - a) / base;
  const double along = glm::dot(c - a, axis);
  const double height = glm::length(c - a - axis * along);
  const double cosine = (at_b - at_a) / base;
  const double sine = std::sqrt(1.0 - cosine * cosine);
  const double crossing = along - height * cosine / sine;
  const bool through = crossing >= 0.0 && crossing <= base;
  return static_cast<float>(through ? at_a + along * cosine + height * sine : direct);
}

}  // namespace

SurfaceDistances surface_distances(const Surface& surface, const std::vector<bool>& is_source) {
  const std::vector<Vec3>& points = surface.points;
  SurfaceDistances result{std::vector<float>(points.size(), kInfinity),
                          std::vector<Index>(points.size(), kNoIndex)};
  std::vector<float>& distance = result.distance;
  std::vector<Index>& source = result.source;

  using Entry = std::pair<float, Index>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front;
  for (Index point = 0; point < points.size(); ++point) {
    if (!is_source[point]) continue;
    distance[point] = 0.0F;
    source[point] = point;
    front.emplace(0.0F, point);
  }

  const auto reach = [&](Index point, Index from, Index beside) {
    const float time =
        arrival(points[from], distance[from], points[beside], distance[beside], points[point]);
    // The margin ends the ever smaller improvements that obtuse triangles pass around.
    if (!(time < distance[point] * (1.0F - 1e-5F))) return;
    const auto gap = [&](Index via) { return squared_length(points[source[via]] - points[point]); };
    const bool beside_is_nearer = distance[beside] < time && gap(beside) < gap(from);
    source[point] = source[beside_is_nearer ? beside : from];
    distance[point] = time;
    front.emplace(time, point);
  };

  const Fans fans(points.size(), surface.triangles);
  while (!front.empty()) {
    const auto [time, point] = front.top();
    front.pop();
    if (time > distance[point]) continue;
    for (const Index index : fans.around(point)) {
      const Triangle& triangle = surface.triangles[index];
      for (const Index corner : triangle) {
        if (corner != point) reach(corner, point, third_corner(triangle, point, corner));
      }
    }
  }
  return result;
}

float furthest(const SurfaceDistances& distances) {
  float result = 0.0F;
  for (const float distance : distances.distance) {
    if (std::isfinite(distance)) result = std::max(result, distance);
  }
  return result;
}

}  // namespace clothbake
