#include "core/geometry/filters.h"

#include <algorithm>
#include <queue>
#include <utility>

#include "core/base/cancellation.h"
#include "core/geometry/adjacency.h"

namespace clothbake {
namespace {

/// A value spreads on behind a larger one only if it has this much more of the radius left, which
/// bounds the visits to a point.
constexpr float kLeastLead = 0.02F;

constexpr float kRadiusRounding = 1.0001F;

/// A value on its way outwards. The largest goes first, and of those the nearest to its source.
struct Front {
  float value;
  float left;  ///< Of the radius.
  Index point;
  Index source;
  auto operator<=>(const Front&) const = default;
};

std::vector<float> negated(std::span<const float> values) {
  std::vector<float> result(values.size());
  std::ranges::transform(values, result.begin(), std::negate());
  return result;
}

/// Takes weighted means over neighbourhoods. One serves one thread.
class Averager {
 public:
  Averager(const Surface& surface, const Fans& fans, std::span<const float> areas)
      : surface_(surface), fans_(fans), areas_(areas), seen_from_(areas.size(), kNoIndex) {}

  float mean_around(Index centre, std::span<const float> values, float radius) {
    double sum = 0.0;
    double total = 0.0;
    seen_from_[centre] = centre;
    for (waiting_ = {centre}; !waiting_.empty();) {
      const Index point = waiting_.back();
      waiting_.pop_back();
      const double weight =
          areas_[point] * (radius - glm::distance(surface_.points[point], surface_.points[centre]));
      if (weight <= 0) continue;
      sum += weight * values[point];
      total += weight;
      for (const Index triangle : fans_.around(point)) {
        for (const Index next : surface_.triangles[triangle]) {
          if (std::exchange(seen_from_[next], centre) != centre) waiting_.push_back(next);
        }
      }
    }
    return total > 0 ? static_cast<float>(sum / total) : values[centre];
  }

 private:
  const Surface& surface_;
  const Fans& fans_;
  std::span<const float> areas_;
  std::vector<Index> seen_from_;
  std::vector<Index> waiting_;
};

}  // namespace

std::vector<float> grown(const Surface& surface, std::span<const float> values, float radius) {
  if (radius < 0) return negated(grown(surface, negated(values), -radius));
  const float reach = radius * kRadiusRounding;
  const Fans fans(surface.points.size(), surface.triangles);
  std::vector<float> result(values.begin(), values.end());
  std::vector<Front> latest(values.size(), {kInfinity, -kInfinity});
  const auto gains = [&](const Front& front) {
    const Front& earlier = latest[front.point];
    return front.left >= 0 &&
           front.left > earlier.left + (front.value == earlier.value ? 0 : kLeastLead * reach);
  };

  std::priority_queue<Front> fronts;
  std::vector<bool> is_above_a_neighbour(values.size(), false);
  for (const Triangle& triangle : surface.triangles) {
    const float lowest = std::min({values[triangle[0]], values[triangle[1]], values[triangle[2]]});
    for (const Index corner : triangle) {
      if (values[corner] <= lowest || is_above_a_neighbour[corner]) continue;
      is_above_a_neighbour[corner] = true;
      fronts.push({values[corner], reach, corner, corner});
    }
  }
  while (!fronts.empty()) {
    throw_if_cancelled();
    const Front front = fronts.top();
    fronts.pop();
    if (!gains(front)) continue;
    latest[front.point] = front;
    result[front.point] = std::max(result[front.point], front.value);
    for (const Index triangle : fans.around(front.point)) {
      for (const Index point : surface.triangles[triangle]) {
        const float left =
            reach - glm::distance(surface.points[point], surface.points[front.source]);
        const Front next{front.value, left, point, front.source};
        if (values[point] < front.value && gains(next)) fronts.push(next);
      }
    }
  }
  return result;
}

std::vector<float> smoothed(const Surface& surface, std::span<const float> values, float radius) {
  const std::vector<float> highest = grown(surface, values, radius);
  const std::vector<float> lowest = grown(surface, values, -radius);
  const Fans fans(surface.points.size(), surface.triangles);
  const std::vector<float> areas = point_areas(surface);
  std::vector<float> result(values.begin(), values.end());
#pragma omp parallel
  {
    Averager averager(surface, fans, areas);
#pragma omp for schedule(dynamic, 256)
    for (std::size_t point = 0; point < result.size(); ++point) {
      if (lowest[point] == highest[point] || stop_requested) continue;
      result[point] = averager.mean_around(static_cast<Index>(point), values, radius);
    }
  }
  throw_if_cancelled();
  return result;
}

}  // namespace clothbake
