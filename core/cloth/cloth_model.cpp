#include "core/cloth/cloth_model.h"

#include <algorithm>

namespace clothbake {
namespace {

/// Kim, Chentanez and Müller, "Long range attachments", 2012. The distance along the cloth is to
/// the nearest pinned edge; the anchor is at its end, up to a cell to one side.
float tether_length(const ClothModel& model, std::size_t point) {
  const std::vector<Vec3>& points = model.rest.points;
  const float straight = glm::distance(points[point], points[model.to_pins.source[point]]);
  const float along_cloth = model.to_pins.distance[point];
  return std::max(straight * 1.0001F,
                  std::sqrt(along_cloth * along_cloth + model.cell_size * model.cell_size));
}

}  // namespace

void sort_triangles(std::span<Triangle> triangles) {
  for (Triangle& triangle : triangles) std::ranges::sort(triangle);
  std::ranges::sort(triangles);
}

ClothModel make_cloth_model(Surface sheet, std::span<const Limits> limits,
                            const FabricSettings& settings,
                            std::span<const VertexMaterial> vertex_material) {
  sort_triangles(sheet.triangles);
  ClothModel model{settings,
                   {{}, std::move(sheet.triangles)},
                   {limits.begin(), limits.end()},
                   {vertex_material.begin(), vertex_material.end()}};
  set_rest_shape(std::move(sheet.points), model);
  return model;
}

void set_rest_shape(std::vector<Vec3> points, ClothModel& model) {
  model.rest.points = std::move(points);
  std::vector<bool> pinned;
  for (const Limits& each : model.limits) pinned.push_back(is_pinned(each));
  model.to_pins = surface_distances(model.rest, pinned);
  const std::vector<float> areas = point_areas(model.rest);
  model.cell_size = cell_size_of(areas);
  model.inverse_masses.assign(areas.size(), 0.0F);
  model.tether_lengths.assign(areas.size(), kInfinity);
  for (std::size_t point = 0; point < areas.size(); ++point) {
    if (pinned[point]) continue;
    model.inverse_masses[point] =
        static_cast<float>(1 / (areas[point] * model.settings.material.density));
    if (model.settings.tethers && model.to_pins.source[point] != kNoIndex) {
      model.tether_lengths[point] = tether_length(model, point);
    }
  }
}

}  // namespace clothbake
