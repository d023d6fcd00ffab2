#include "core/bake/layering.h"

#include <algorithm>

#include "core/base/statistics.h"
#include "core/cloth/self_collision.h"
#include "core/geometry/nearest.h"
#include "core/geometry/winding.h"

namespace clothbake {
namespace {

constexpr std::size_t kLayeringSamples = 500;
constexpr float kTouching = 0.01F;  ///< Metres.

/// Metres. Cloth with larger balls than this is too coarse to fold through itself.
constexpr float kLargestFoldingBall = 0.025F;

/// The sum of `measure(point, seat)` over a sample of the points of `from` and their nearest places
/// on `to`, in which the nearest count the most.
template <class Measure>
float sum_where_near(const Surface& from, const Surface& to, const Measure& measure) {
  std::vector<Vec3> sample;
  for (std::size_t i = 0; i < from.points.size(); i += from.points.size() / kLayeringSamples + 1) {
    sample.push_back(from.points[i]);
  }
  const std::vector<SurfacePoint> seats = nearest_points(to.points, to.triangles, sample);
  float sum = 0.0F;
  for (std::size_t i = 0; i < seats.size(); ++i) {
    const float distance = seats[i].distance + kTouching;
    sum += measure(sample[i], seats[i]) / (distance * distance * distance * distance);
  }
  return sum / static_cast<float>(seats.size());
}

/// Judged where the two are nearest.
bool is_worn_over(const Surface& a, const Surface& b, const Vec3& axis) {
  const auto radius = [&](const Vec3& point) {
    return glm::length((point - axis) * Vec3(1, 0, 1));
  };
  const auto further_out = [&](const Surface& from, const Surface& to) {
    return sum_where_near(from, to, [&](const Vec3& point, const SurfacePoint& seat) {
      return radius(point) - radius(value_at(seat, to.points));
    });
  };
  return further_out(a, b) > further_out(b, a);
}

/// `inner`, whose triangles are wound alike, with them facing `outer`.
Surface facing(Surface inner, const Surface& outer) {
  const float in_front =
      sum_where_near(outer, inner, [&](const Vec3& point, const SurfacePoint& seat) {
        return glm::dot(point - value_at(seat, inner.points),
                        unit_or(area_vector(inner.points, seat.corners), Vec3(0)));
      });
  if (in_front < 0) turn_over(inner.triangles);
  return inner;
}

Surface rest_shape(const Garment& garment) {
  Surface surface{{}, garment.triangles};
  for (const Index slot : garment.fabric.partition.slot_of) {
    surface.points.push_back(garment.fabric.rest.points[slot]);
  }
  return surface;
}

/// Crossed folds have no outside for another garment to stay on.
void keep_from_crossing(Fabric& fabric) {
  std::vector<float> radii = ball_radii(fabric.rest);
  if (quantile(radii, 0.5) < kLargestFoldingBall) fabric.ball_radii = std::move(radii);
}

}  // namespace

std::vector<Garment> layered(std::vector<Garment> garments, const Vec3& axis) {
  std::vector<Surface> shapes;
  std::ranges::transform(garments, std::back_inserter(shapes), rest_shape);
  std::vector<std::pair<int, std::size_t>> order;
  for (std::size_t i = 0; i < garments.size(); ++i) {
    order.emplace_back(0, i);
    for (std::size_t j = 0; j < i; ++j) {
      ++order[is_worn_over(shapes[j], shapes[i], axis) ? j : i].first;
    }
  }
  std::ranges::sort(order);
  std::vector<Garment> sorted;
  for (const auto& [rank, index] : order) {
    Garment& outer = garments[index];
    for (std::size_t place = 0; place < sorted.size(); ++place) {
      if (!meets_others(outer.settings) && !meets_others(sorted[place].settings)) continue;
      keep_from_crossing(sorted[place].fabric);
      const Touch touch{outer.settings.touch.thickness + sorted[place].settings.touch.thickness,
                        outer.settings.touch.friction};
      outer.underlayers.push_back({place, Shell(facing(shapes[order[place].second], shapes[index]),
                                                Shell::Sides::kOutside, touch)});
    }
    sorted.push_back(std::move(outer));
  }
  return sorted;
}

std::vector<Garment> needed_garments(std::vector<Garment> garments, std::span<const Index> nodes) {
  std::vector<bool> is_needed(garments.size(), false);
  for (std::size_t i = garments.size(); i-- > 0;) {
    for (const Wearer& wearer : garments[i].wearers) {
      if (std::ranges::count(nodes, wearer.node) > 0) is_needed[i] = true;
    }
    for (const Underlayer& layer : garments[i].underlayers) {
      if (is_needed[i]) is_needed[layer.garment] = true;
    }
  }
  std::vector<Garment> needed;
  std::vector<std::size_t> places(garments.size());
  for (std::size_t i = 0; i < garments.size(); ++i) {
    if (!is_needed[i]) continue;
    places[i] = needed.size();
    for (Underlayer& layer : garments[i].underlayers) layer.garment = places[layer.garment];
    needed.push_back(std::move(garments[i]));
  }
  return needed;
}

}  // namespace clothbake
