#include "core/garment/layer_order.h"

#include <algorithm>

#include "core/geometry/nearest.h"
#include "core/geometry/winding.h"

namespace clothbake {
namespace {

constexpr std::size_t kLayeringSamples = 500;
constexpr float kTouching = 0.01F;  ///< Metres.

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

}  // namespace

std::vector<Garment> layered(std::vector<Garment> garments, const Vec3& axis) {
  std::vector<Surface> shapes;
  std::ranges::transform(garments, std::back_inserter(shapes), rest_shape);
  std::vector<Bounds> bounds;
  bounds.reserve(shapes.size());
  for (const Surface& shape : shapes) bounds.push_back(grown(bounds_of(shape.points), kClothReach));
  const auto are_near = [&](std::size_t a, std::size_t b) { return overlap(bounds[a], bounds[b]); };
  std::vector<std::pair<int, std::size_t>> order;
  for (std::size_t i = 0; i < garments.size(); ++i) {
    order.emplace_back(0, i);
    for (std::size_t j = 0; j < i; ++j) {
      if (are_near(i, j)) ++order[is_worn_over(shapes[j], shapes[i], axis) ? j : i].first;
    }
  }
  std::ranges::sort(order);
  std::vector<Garment> sorted;
  for (const auto& [rank, index] : order) {
    Garment& outer = garments[index];
    for (std::size_t place = 0; place < sorted.size(); ++place) {
      if (!meets_others(outer.settings) && !meets_others(sorted[place].settings)) continue;
      if (!are_near(index, order[place].second)) continue;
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
  const auto is_written = [&](const Garment& garment) {
    return std::ranges::any_of(garment.render_bindings, [&](const RenderBinding& each) {
      return std::ranges::count(nodes, each.node) > 0;
    });
  };
  if (std::ranges::any_of(garments, is_written) &&
      std::ranges::any_of(garments, meets_others, &Garment::settings)) {
    return garments;
  }
  std::erase_if(garments, std::not_fn(is_written));
  return garments;
}

Surface rest_shape(const Garment& garment) {
  Surface surface{{}, garment.triangles};
  for (const Index slot : garment.fabric.partition.slot_of) {
    surface.points.push_back(garment.fabric.rest.points[slot]);
  }
  return surface;
}

}  // namespace clothbake
