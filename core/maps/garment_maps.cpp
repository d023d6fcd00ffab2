// The maps that go by the shape of the garment itself.
#include <algorithm>

#include "core/base/names.h"
#include "core/geometry/layers.h"
#include "core/geometry/nearest.h"
#include "core/geometry/surface_distance.h"
#include "core/maps/attached.h"
#include "core/maps/maps.h"

namespace clothbake {

WeightMap Maps::from(const AttachedSource& /*source*/) {
  const std::vector<bool> in_region = region_points();
  std::vector<bool> sewn = sewn_points(canvas());
  for (const Triangle& triangle : canvas().surface.triangles) {
    if (std::ranges::none_of(triangle, [&](Index point) { return in_region[point]; })) continue;
    for (const Index point : triangle) sewn[point] = sewn[point] || !in_region[point];
  }
  const std::vector<bool> attached = attached_points(carrier(), sewn, body_axis(canvas()));
  WeightMap values = spread_from_carrier({attached.begin(), attached.end()});
  for (std::size_t point = 0; point < values.size(); ++point) {
    values[point] = values[point] > 0.9F || sewn[point] ? 1.0F : 0.0F;
  }
  return at_vertices(canvas(), values);
}

WeightMap Maps::from(const DistanceSource& source) {
  const WeightMap start = compute(*source.from);
  std::vector<bool> is_source(canvas().surface.points.size(), false);
  for (std::size_t vertex = 0; vertex < start.size(); ++vertex) {
    if (start[vertex] >= 0.5F) is_source[canvas().weld.point_of[vertex]] = true;
  }
  if ((use_.is_required || use_.nodes.size() == 1) && std::ranges::count(is_source, true) == 0) {
    context_.warnings.add(
        "{}: this map is below 0.5 all over mesh {}, so the distance from it is 1 there",
        source.from->place, in_quotes(name_of(canvas())));
  }
  WeightMap distances = surface_distances(canvas().surface, is_source).distance;
  const std::vector<bool> in_region = region_points();
  float longest = 0.0F;
  for (std::size_t point = 0; point < distances.size(); ++point) {
    if (in_region[point] && std::isfinite(distances[point])) {
      longest = std::max(longest, distances[point]);
    }
  }
  // No path leads to a loose button, which is as far along as the cloth under it.
  if (use_.is_required && std::ranges::count(distances, kInfinity) > 0) {
    const WeightMap spread = spread_from_carrier(distances);
    for (std::size_t point = 0; point < distances.size(); ++point) {
      if (std::isinf(distances[point])) distances[point] = spread[point];
    }
  }
  for (float& distance : distances) {
    if (distance != 0) distance = distance < longest ? distance / longest : 1.0F;
  }
  return at_vertices(canvas(), distances);
}

std::vector<bool> Maps::region_points() {
  std::vector<bool> inside(canvas().surface.points.size(), true);
  for (std::size_t vertex = 0; vertex < region_.size(); ++vertex) {
    if (region_[vertex] <= 0) inside[canvas().weld.point_of[vertex]] = false;
  }
  return inside;
}

const Surface& Maps::carrier() {
  if (carrier_) return *carrier_;
  const std::vector<bool> in_region = region_points();
  Surface& garment = carrier_.emplace(canvas().surface);
  std::erase_if(garment.triangles, [&](const Triangle& triangle) {
    return std::ranges::none_of(triangle, [&](Index point) { return in_region[point]; });
  });
  garment.triangles = outer_layer(garment, body_axis(canvas()));
  return garment;
}

WeightMap Maps::spread_from_carrier(WeightMap at_points) {
  const Surface& surface = carrier();
  const std::vector<bool> in_region = region_points();
  const std::vector<bool> in_garment = used_points(at_points.size(), canvas().surface.triangles);
  const std::vector<bool> in_carrier = used_points(at_points.size(), surface.triangles);
  std::vector<Index> riders;
  std::vector<Vec3> places;
  for (Index point = 0; point < at_points.size(); ++point) {
    if (!in_region[point] || !in_garment[point] || in_carrier[point]) continue;
    riders.push_back(point);
    places.push_back(surface.points[point]);
  }
  if (riders.empty() || surface.triangles.empty()) return at_points;
  const std::vector<SurfacePoint> seats = nearest_points(surface.points, surface.triangles, places);
  for (std::size_t i = 0; i < riders.size(); ++i) {
    at_points[riders[i]] = value_at(seats[i], at_points);
  }
  return at_points;
}

}  // namespace clothbake
