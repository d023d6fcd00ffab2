#include "core/garment/sim_mesh_parts.h"

#include "core/geometry/locality.h"
#include "core/scene/resample.h"

namespace clothbake {
namespace {

Limits limits_at(const SurfacePoint& place, std::span<const Limits> limits) {
  const auto blended = [&](float Limits::*field) {
    float sum = 0.0F;
    for (int i = 0; i < 3; ++i) {
      if (place.weights[i] > 0) {
        sum += place.weights[i] * limits[place.corners[static_cast<std::size_t>(i)]].*field;
      }
    }
    return sum;
  };
  return {blended(&Limits::along), blended(&Limits::across), blended(&Limits::sphere_radius),
          blended(&Limits::sphere_distance), blended(&Limits::share)};
}

/// Reorders `items`, which has `stride` items for each index of `order`, or else none.
template <class Item>
void reorder(std::span<const Index> order, std::vector<Item>& items, std::size_t stride = 1) {
  if (items.empty()) return;
  std::vector<Item> sorted;
  sorted.reserve(items.size());
  for (const Index old : order) {
    for (std::size_t i = 0; i < stride; ++i) sorted.push_back(items[old * stride + i]);
  }
  items = std::move(sorted);
}

}  // namespace

SimMesh resampled(const SimMesh& sheet, std::span<const SurfacePoint> places,
                  std::vector<Triangle> triangles) {
  SimMesh result{.surface = {{}, std::move(triangles)}, .mesh = resample(sheet.mesh, places)};
  for (const SurfacePoint& place : places) {
    result.surface.points.push_back(value_at(place, sheet.surface.points));
    result.limits.push_back(limits_at(place, sheet.limits));
    if (!sheet.vertex_material.empty()) {
      result.vertex_material.push_back(value_at(place, sheet.vertex_material));
    }
  }
  return result;
}

SimMesh part_of(const SimMesh& sheet, std::vector<Triangle> triangles) {
  std::vector<SurfacePoint> places;
  for (const Index point : compact(triangles)) places.push_back(at_corner(point));
  return resampled(sheet, places, std::move(triangles));
}

std::vector<bool> pin_flags(const SimMesh& sheet) {
  std::vector<bool> flags;
  for (const Limits& limits : sheet.limits) flags.push_back(is_pinned(limits));
  return flags;
}

void sort_by_place(SimMesh& sheet) {
  const std::vector<Index> order = make_local(sheet.surface);
  reorder(order, sheet.limits);
  reorder(order, sheet.vertex_material);
  Mesh& mesh = sheet.mesh;
  reorder(order, mesh.influences, mesh.influences_per_vertex);
  reorder(order, mesh.linear_weights);
  reorder(order, mesh.rest_weights);
  const auto reorder_shape = [&](Shape& shape) {
    for (auto* list : {&shape.positions, &shape.normals, &shape.tangents}) reorder(order, *list);
  };
  reorder_shape(mesh.shape);
  std::ranges::for_each(mesh.morph_targets, reorder_shape);
  std::vector<Index> numbers(order.size());
  for (Index i = 0; i < order.size(); ++i) numbers[order[i]] = i;
  for (Binding& binding : sheet.bindings) binding.particle = numbers[binding.particle];
}

}  // namespace clothbake
