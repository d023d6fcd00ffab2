// The `MapEvaluator` sources that depend on the garment's own shape: `attached` and
// `distance_from`.
#include <algorithm>

#include "core/base/names.h"
#include "core/geometry/layers.h"
#include "core/geometry/nearest.h"
#include "core/geometry/surface_distance.h"
#include "core/maps/map_evaluator.h"
#include "core/maps/pin_detection.h"

namespace clothbake {

WeightMap MapEvaluator::from(const AttachedSource& /*source*/) {
  const std::vector<bool> in_region = region_points();
  std::vector<bool> sewn = sewn_points(welded_mesh());
  for (const Triangle& triangle : welded_mesh().surface.triangles) {
    if (std::ranges::none_of(triangle, [&](Index point) { return in_region[point]; })) continue;
    for (const Index point : triangle) sewn[point] = sewn[point] || !in_region[point];
  }
  const std::vector<bool> attached = attached_points(carrier(), sewn, body_axis(welded_mesh()));
  WeightMap values = spread_from_carrier({attached.begin(), attached.end()});
  for (std::size_t point = 0; point < values.size(); ++point) {
    values[point] = values[point] > 0.9F || sewn[point] ? 1.0F : 0.0F;
  }
  return at_vertices(welded_mesh(), values);
}

WeightMap MapEvaluator::from(const DistanceSource& source) {
  const WeightMap start = compute(*source.from);
  std::vector<bool> is_source(welded_mesh().surface.points.size(), false);
  for (std::size_t vertex = 0; vertex < start.size(); ++vertex) {
    if (start[vertex] >= 0.5F) is_source[welded_mesh().weld.point_of[vertex]] = true;
  }
  if ((use_.is_required || use_.nodes.size() == 1) && std::ranges::count(is_source, true) == 0) {
    context_.warnings.add(
        "{}: this map is below 0.5 all over mesh {}, so the distance from it is 1 there",
        source.from->place, in_quotes(name_of(welded_mesh())));
  }
  WeightMap distances = surface_distances(welded_mesh().surface, is_source).distance;
  const std::vector<bool> in_region = region_points();
  float longest = 0.0F;
  for (std::size_t point = 0; point < distances.size(); ++point) {
    if (in_region[point] && std::isfinite(distances[point])) {
      longest = std::max(longest, distances[point]);
    }
  }
  // No path leads to a detached button, so it takes the distance of the cloth under it.
  if (use_.is_required && std::ranges::count(distances, kInfinity) > 0) {
    const WeightMap spread = spread_from_carrier(distances);
    for (std::size_t point = 0; point < distances.size(); ++point) {
      if (std::isinf(distances[point])) distances[point] = spread[point];
    }
  }
  for (float& distance : distances) {
    if (distance != 0) distance = distance < longest ? distance / longest : 1.0F;
  }
  return at_vertices(welded_mesh(), distances);
}

std::vector<bool> MapEvaluator::region_points() {
  std::vector<bool> inside(welded_mesh().surface.points.size(), true);
  for (std::size_t vertex = 0; vertex < region_.size(); ++vertex) {
    if (region_[vertex] <= 0) inside[welded_mesh().weld.point_of[vertex]] = false;
  }
  return inside;
}

const Surface& MapEvaluator::carrier() {
  if (carrier_) return *carrier_;
  const std::vector<bool> in_region = region_points();
  Surface& garment = carrier_.emplace(welded_mesh().surface);
  std::erase_if(garment.triangles, [&](const Triangle& triangle) {
    return std::ranges::none_of(triangle, [&](Index point) { return in_region[point]; });
  });
  garment.triangles = outer_layer(garment, body_axis(welded_mesh()));
  return garment;
}

WeightMap MapEvaluator::spread_from_carrier(WeightMap at_points) {
  const Surface& surface = carrier();
  const std::vector<bool> in_region = region_points();
  const std::vector<bool> in_garment =
      used_points(at_points.size(), welded_mesh().surface.triangles);
  const std::vector<bool> in_carrier = used_points(at_points.size(), surface.triangles);
  std::vector<Index> wrapped;
  std::vector<Vec3> places;
  for (Index point = 0; point < at_points.size(); ++point) {
    if (!in_region[point] || !in_garment[point] || in_carrier[point]) continue;
    wrapped.push_back(point);
    places.push_back(surface.points[point]);
  }
  if (wrapped.empty() || surface.triangles.empty()) return at_points;
  const std::vector<SurfacePoint> barycentrics =
      nearest_points(surface.points, surface.triangles, places);
  for (std::size_t i = 0; i < wrapped.size(); ++i) {
    at_points[wrapped[i]] = value_at(barycentrics[i], at_points);
  }
  return at_points;
}

}  // namespace clothbake
