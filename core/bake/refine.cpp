#include "core/bake/refine.h"

#include <algorithm>

#include "core/bake/coefficients.h"
#include "core/bake/lining.h"
#include "core/base/error.h"
#include "core/scene/levels.h"
#include "core/scene/resample.h"

namespace clothbake {
namespace {

/// What all cloths on one node ask for.
struct Cut {
  float resolution = kInfinity;
  std::vector<bool> is_chosen;  ///< For each triangle.
};

void add_to_cut(const Canvas& canvas, float resolution, Cut& cut) {
  require_triangles(canvas);
  check_resolution(canvas.surface, resolution);
  const Mesh& mesh = mesh_of(canvas);
  cut.resolution = std::min(cut.resolution, resolution);
  cut.is_chosen.resize(mesh.triangles.size(), false);
  for (std::size_t i = 0; i < mesh.primitives.size(); ++i) {
    if (!canvas.chosen[i]) continue;
    std::fill_n(cut.is_chosen.begin() + mesh.primitives[i].first_triangle,
                mesh.primitives[i].triangle_count, true);
  }
}

}  // namespace

Refinements refine_garments(const MapContext& context, std::span<const ClothSettings> cloths,
                            std::unique_ptr<const Scene>& rigged) {
  std::map<Index, Cut> cuts;
  for (const ClothSettings& cloth : cloths) {
    if (!cloth.refines) continue;
    for (const Index node : finest_levels(context.scene, nodes_of(context.scene, cloth))) {
      within(cloth.place, [&] {
        add_to_cut(make_canvas(context.scene, node, cloth.materials, context.metres_per_unit),
                   cloth.resolution, cuts[node]);
      });
    }
  }
  if (cuts.empty()) return {};
  auto scene = std::make_unique<Scene>(rigged ? *rigged : context.scene);
  Refinements refinements;
  for (const auto& [node, cut] : cuts) {
    const Canvas canvas = make_canvas(context.scene, node, {}, context.metres_per_unit);
    Subdivision finer =
        subdivide(canvas.shape.positions, canvas.weld.point_of, mesh_of(canvas).triangles,
                  cut.is_chosen, longest_edge_at(cut.resolution));
    scene->meshes.push_back(subdivided(mesh_of(*scene, node), finer));
    scene->nodes[node].mesh = static_cast<Index>(scene->meshes.size() - 1);
    refinements[node] = std::move(finer.vertices);
  }
  rigged = std::move(scene);
  return refinements;
}

WeightMap refined_map(const WeightMap& values, std::span<const SurfacePoint> places) {
  WeightMap result;
  for (const auto& [corners, weights, distance] : places) {
    const float share = weights.y > 0 ? weights.y / (weights.x + weights.y) : 0.0F;
    result.push_back(
        blend(blend(values[corners[0]], values[corners[1]], share), values[corners[2]], weights.z));
  }
  return result;
}

}  // namespace clothbake
