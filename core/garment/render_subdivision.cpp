#include "core/garment/render_subdivision.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/garment/proxy_mesh.h"
#include "core/garment/vertex_parameters.h"
#include "core/scene/levels.h"
#include "core/scene/resample.h"

namespace clothbake {
namespace {

/// Combines the subdivision that all cloths on one node ask for.
struct SubdivisionRequest {
  float resolution = kInfinity;
  std::vector<bool> is_chosen;  ///< For each triangle.
};

void add_to_request(const WeldedMesh& welded, float resolution, SubdivisionRequest& cut) {
  require_triangles(welded);
  check_resolution(welded.surface, resolution);
  const Mesh& mesh = mesh_of(welded);
  cut.resolution = std::min(cut.resolution, resolution);
  cut.is_chosen.resize(mesh.triangles.size(), false);
  for (std::size_t i = 0; i < mesh.primitives.size(); ++i) {
    if (!welded.chosen[i]) continue;
    std::fill_n(cut.is_chosen.begin() + mesh.primitives[i].first_triangle,
                mesh.primitives[i].triangle_count, true);
  }
}

}  // namespace

Refinements refine_garments(const MapContext& context, std::span<const ClothSettings> cloths,
                            std::unique_ptr<const Scene>& rigged) {
  std::map<Index, SubdivisionRequest> cuts;
  for (const ClothSettings& cloth : cloths) {
    if (!cloth.refines) continue;
    for (const Index node : finest_levels(context.scene, nodes_of(context.scene, cloth))) {
      within(cloth.place, [&] {
        add_to_request(
            make_welded_mesh(context.scene, node, cloth.materials, context.metres_per_unit),
            cloth.resolution, cuts[node]);
      });
    }
  }
  if (cuts.empty()) return {};
  auto scene = std::make_unique<Scene>(rigged ? *rigged : context.scene);
  Refinements refinements;
  for (const auto& [node, cut] : cuts) {
    const WeldedMesh welded = make_welded_mesh(context.scene, node, {}, context.metres_per_unit);
    Subdivision finer =
        subdivide(welded.shape.positions, welded.weld.point_of, mesh_of(welded).triangles,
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
