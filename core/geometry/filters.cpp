#include "core/geometry/filters.h"

#include <algorithm>
#include <queue>
#include <tuple>
#include <utility>

#include "core/base/cancellation.h"
#include "core/geometry/adjacency.h"

namespace clothbake {
namespace {

/// A value spreads to a point that a larger one has reached only if it has this much more of the
/// radius left, as a fraction. That bounds the number of visits to a point.
constexpr float kLeastLead = 0.02F;

constexpr float kCellsInRadius = 20.0F;
constexpr float kRadiusRounding = 1.0001F;

/// A value on its way outwards. The largest goes first, and of those the nearest to its source.
struct Front {
  float value;
  float left;  ///< The part of the radius that remains.
  Index point;
  Index source;
};

bool operator<(const Front& a, const Front& b) {
  return std::tie(a.value, a.left, a.point, a.source) <
         std::tie(b.value, b.left, b.point, b.source);
}

std::vector<float> negated(std::span<const float> values) {
  std::vector<float> result(values.size());
  std::ranges::transform(values, result.begin(), std::negate());
  return result;
}

/// A surface thinned out to one point for each connected patch within a cell of a grid, so that
/// a wide mean costs no more than a narrow one.
struct Patches {
  Surface surface;
  std::vector<Index> patch_of;  ///< For each of the original's points.
  std::vector<double> areas;
  std::vector<double> amounts;  ///< Area times value.
};

Patches make_patches(const Surface& surface, std::span<const float> values, float cell_size) {
  const auto cell_of = [&](Index point) { return glm::floor(surface.points[point] / cell_size); };
  std::vector<Triangle> links;
  for (const auto& [a, b, c] : surface.triangles) {
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
      if (cell_of(from) == cell_of(to)) links.push_back({from, to, to});
    }
  }
  Patches patches{.patch_of = connected_pieces(surface.points.size(), links),
                  .areas = std::vector(values.size(), 0.0)};
  patches.amounts = patches.areas;
  std::vector<DVec3> moments(values.size(), DVec3(0.0));
  const std::vector<float> areas = point_areas(surface);
  for (std::size_t point = 0; point < values.size(); ++point) {
    const double area = areas[point];
    patches.areas[patches.patch_of[point]] += area;
    patches.amounts[patches.patch_of[point]] += area * values[point];
    moments[patches.patch_of[point]] += DVec3(surface.points[point]) * area;
  }
  for (std::size_t patch = 0; patch < values.size(); ++patch) {
    patches.surface.points.emplace_back(
        patches.areas[patch] > 0 ? moments[patch] / patches.areas[patch] : DVec3(0.0));
  }
  std::vector<Triangle>& triangles = patches.surface.triangles;
  for (const auto& [a, b, c] : surface.triangles) {
    std::ranges::sort(triangles.emplace_back(
        Triangle{patches.patch_of[a], patches.patch_of[b], patches.patch_of[c]}));
  }
  std::ranges::sort(triangles);
  triangles.erase(std::unique(triangles.begin(), triangles.end()), triangles.end());
  return patches;
}

/// Holds the weighted mean around a patch's centre, from which those at its points follow.
struct LocalMean {
  double value = 0.0;
  DVec3 slope{0.0};
  double lowest = std::numeric_limits<double>::infinity();  ///< The least mean of any one patch
                                                            ///< that went into it.
  double highest = -std::numeric_limits<double>::infinity();
};

/// Takes weighted means over neighbourhoods. One serves one thread.
class Averager {
 public:
  Averager(const Patches& patches, const Fans& fans)
      : patches_(patches), fans_(fans), seen_from_(patches.areas.size(), kNoIndex) {}

  LocalMean mean_around(Index centre, float radius) {
    LocalMean mean;
    DVec4 sum(0.0);  // Its gradient, and then its value; `total` likewise.
    DVec4 total(0.0);
    seen_from_[centre] = centre;
    for (waiting_ = {centre}; !waiting_.empty();) {
      const Index patch = waiting_.back();
      waiting_.pop_back();
      const Vec3 way = patches_.surface.points[patch] - patches_.surface.points[centre];
      const float distance = glm::length(way);
      if (distance >= radius || patches_.areas[patch] == 0) continue;
      const DVec4 weight(distance > 0 ? way / distance : way, radius - distance);
      sum += weight * patches_.amounts[patch];
      total += weight * patches_.areas[patch];
      mean.lowest = std::min(mean.lowest, patches_.amounts[patch] / patches_.areas[patch]);
      mean.highest = std::max(mean.highest, patches_.amounts[patch] / patches_.areas[patch]);
      for (const Index triangle : fans_.around(patch)) {
        for (const Index next : patches_.surface.triangles[triangle]) {
          if (std::exchange(seen_from_[next], centre) != centre) waiting_.push_back(next);
        }
      }
    }
    mean.value = sum.w / total.w;
    mean.slope = (DVec3(sum) - DVec3(total) * mean.value) / total.w;
    return mean;
  }

 private:
  const Patches& patches_;
  const Fans& fans_;
  std::vector<Index> seen_from_;
  std::vector<Index> waiting_;
};

/// Returns for each point whether one with another value is within `reach` of it.
std::vector<bool> near_a_change(const Surface& surface, std::span<const float> values,
                                float reach) {
  const Fans fans(surface.points.size(), surface.triangles);
  std::vector<float> most_left(values.size(), -kInfinity);
  std::priority_queue<Front> fronts;
  const auto spread = [&](Index from, Index source) {
    for (const Index triangle : fans.around(from)) {
      for (const Index point : surface.triangles[triangle]) {
        const float left = reach - glm::distance(surface.points[point], surface.points[source]);
        if (left < 0 || left <= most_left[point] || values[point] == values[source]) continue;
        most_left[point] = left;
        fronts.push({0, left, point, source});
      }
    }
  };
  for (Index point = 0; point < values.size(); ++point) spread(point, point);
  while (!fronts.empty()) {
    throw_if_cancelled();
    const Front front = fronts.top();
    fronts.pop();
    if (front.left == most_left[front.point]) spread(front.point, front.source);
  }
  std::vector<bool> is_near(values.size());
  for (std::size_t point = 0; point < values.size(); ++point) {
    is_near[point] = most_left[point] >= 0;
  }
  return is_near;
}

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
  const std::vector<bool> changes = near_a_change(surface, values, radius * kRadiusRounding);
  const Patches patches = make_patches(surface, values, radius / kCellsInRadius);
  const Fans fans(surface.points.size(), patches.surface.triangles);
  std::vector<bool> is_needed(values.size(), false);
  for (std::size_t point = 0; point < values.size(); ++point) {
    if (changes[point]) is_needed[patches.patch_of[point]] = true;
  }
  std::vector<LocalMean> means(values.size());
  const std::atomic<bool>& stop = StopScope::flag();
#pragma omp parallel
  {
    Averager averager(patches, fans);
#pragma omp for schedule(dynamic, 256)
    for (std::size_t patch = 0; patch < means.size(); ++patch) {
      if (is_needed[patch] && !stop) {
        means[patch] = averager.mean_around(static_cast<Index>(patch), radius);
      }
    }
  }
  throw_if_cancelled();
  std::vector<float> result(values.begin(), values.end());
  for (std::size_t point = 0; point < result.size(); ++point) {
    const Index patch = patches.patch_of[point];
    const auto& [value, slope, lowest, highest] = means[patch];
    if (!changes[point] || lowest > highest) continue;
    const DVec3 way = surface.points[point] - patches.surface.points[patch];
    // An infinite value has no slope.
    const double rise = std::isfinite(value) ? glm::dot(slope, way) : 0.0;
    result[point] = static_cast<float>(std::clamp(value + rise, lowest, highest));
  }
  return result;
}

}  // namespace clothbake
