#include "core/draw/difference_picture.h"

#include <utility>

#include "core/draw/map_picture.h"

namespace clothbake {
namespace {

/// Makes a small tetrahedron of each point.
void turn_into_dots(Mesh& mesh, WeightMap& values) {
  const std::vector<Vec3> points = std::exchange(mesh.shape.positions, {});
  const WeightMap own = std::exchange(values, {});
  const float size = diagonal(bounds_of(points)) *
                     std::clamp(0.4F / std::sqrt(static_cast<float>(points.size())), 0.002F, 0.01F);
  for (Index i = 0; i < points.size(); ++i) {
    for (const Vec3& arm : {Vec3(1, 1, 1), Vec3(1, -1, -1), Vec3(-1, 1, -1), Vec3(-1, -1, 1)}) {
      const auto corner = static_cast<Index>(values.size());
      mesh.triangles.push_back({corner, 4 * i + (corner + 1) % 4, 4 * i + (corner + 2) % 4});
      mesh.shape.positions.push_back(points[i] + arm * size);
      values.push_back(own[i]);
    }
  }
}

}  // namespace

Picture draw_difference(const Playback& playback, std::size_t frame, std::span<const float> values,
                        const std::string& title) {
  std::vector<Vec3> points = playback.points(frame);
  std::ranges::replace_if(
      points, [](const Vec3& point) { return !(squared_length(point) < 1e30F); }, Vec3(0));
  Scene scene;
  MapView view{title};
  std::size_t first = 0;
  for (const Part& part : playback.parts) {
    const auto node = static_cast<Index>(scene.nodes.size());
    scene.nodes.push_back({.name = std::to_string(node), .mesh = node});
    view.nodes.push_back(node);
    const auto own = [&](const auto& all) {
      const auto run = std::span(all).subspan(first, part.count);
      return std::vector(run.begin(), run.end());
    };
    Mesh& mesh = scene.meshes.emplace_back();
    mesh.shape.positions = own(points);
    mesh.triangles.assign(part.triangles.begin(), part.triangles.end());
    MeshValues& map = view.values.emplace_back(MeshValues{node, own(values)});
    if (part.triangles.empty()) turn_into_dots(mesh, map.values);
    first += part.count;
  }
  scene.parents_first = scene.mesh_nodes = scene.shown_nodes = view.nodes;
  return draw_map(scene, view);
}

}  // namespace clothbake
