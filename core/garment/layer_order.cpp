#include "core/garment/layer_order.h"

#include <algorithm>

#include "core/base/statistics.h"
#include "core/cloth/self_collision.h"
#include "core/geometry/nearest.h"
#include "core/geometry/winding.h"

namespace clothbake {
namespace {

constexpr std::size_t kLayeringSamples = 500;
constexpr float kTouching = 0.01F;  ///< Metres.

/// Metres. Cloth with a larger median self-collision radius is too coarse to fold through itself.
constexpr float kLargestFoldingBall = 0.025F;

/// Returns the mean of `measure(point, nearest)` over a sample of the points of `from` and their
/// nearest points on `to`, weighted so that the closest pairs count the most.
template <class Measure>
float sum_where_near(const Surface& from, const Surface& to, const Measure& measure) {
  std::vector<Vec3> sample;
  for (std::size_t i = 0; i < from.points.size(); i += from.points.size() / kLayeringSamples + 1) {
    sample.push_back(from.points[i]);
  }
  const std::vector<SurfacePoint> barycentrics = nearest_points(to.points, to.triangles, sample);
  float sum = 0.0F;
  for (std::size_t i = 0; i < barycentrics.size(); ++i) {
    const float distance = barycentrics[i].distance + kTouching;
    sum += measure(sample[i], barycentrics[i]) / (distance * distance * distance * distance);
  }
  return sum / static_cast<float>(barycentrics.size());
}

/// Returns whether `a` is further from the body's axis than `b`, where the two are nearest.
bool is_worn_over(const Surface& a, const Surface& b, const Vec3& axis) {
  const auto radius = [&](const Vec3& point) {
    return glm::length((point - axis) * Vec3(1, 0, 1));
  };
  const auto further_out = [&](const Surface& from, const Surface& to) {
    return sum_where_near(from, to, [&](const Vec3& point, const SurfacePoint& barycentric) {
      return radius(point) - radius(value_at(barycentric, to.points));
    });
  };
  return further_out(a, b) > further_out(b, a);
}

/// Returns `inner`, which must be wound consistently, with its triangles facing `outer`.
Surface facing(Surface inner, const Surface& outer) {
  const float in_front =
      sum_where_near(outer, inner, [&](const Vec3& point, const SurfacePoint& barycentric) {
        return glm::dot(point - value_at(barycentric, inner.points),
                        unit_or(area_vector(inner.points, barycentric.corners), Vec3(0)));
      });
  if (in_front < 0) turn_over(inner.triangles);
  return inner;
}

/// Turns on self-collision for a fine inner garment, since folds that cross have no outside for
/// another garment to stay on.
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
      const ContactMaterial contact_material{outer.settings.contact_material.thickness +
                                                 sorted[place].settings.contact_material.thickness,
                                             outer.settings.contact_material.friction};
      outer.underlayers.push_back(
          {place, MeshCollider(facing(shapes[order[place].second], shapes[index]),
                               MeshCollider::Sides::kOutside, contact_material)});
    }
    sorted.push_back(std::move(outer));
  }
  return sorted;
}

std::vector<Garment> needed_garments(std::vector<Garment> garments, std::span<const Index> nodes) {
  std::vector<bool> is_needed(garments.size(), false);
  for (std::size_t i = garments.size(); i-- > 0;) {
    for (const RenderBinding& render_binding : garments[i].render_bindings) {
      if (std::ranges::count(nodes, render_binding.node) > 0) is_needed[i] = true;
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

Surface rest_shape(const Garment& garment) {
  Surface surface{{}, garment.triangles};
  for (const Index slot : garment.fabric.partition.slot_of) {
    surface.points.push_back(garment.fabric.rest.points[slot]);
  }
  return surface;
}

}  // namespace clothbake
