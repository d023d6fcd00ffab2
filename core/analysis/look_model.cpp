#include "core/analysis/look_metrics.h"
#include "core/base/statistics.h"
#include "core/geometry/adjacency.h"
#include "core/scene/levels.h"
#include "core/skin/bind_shape.h"

namespace clothbake {
namespace {

constexpr std::size_t kMostEdges = 20'000;

/// Returns for each vertex of `node` whether the garment moves it.
std::vector<bool> moved_vertices(const Scene& scene, const Garment& garment, Index node) {
  std::vector<bool> is_moved(vertex_count(mesh_of(scene, node)), false);
  for (const RenderBinding& each : garment.render_bindings) {
    if (each.node != node) continue;
    for (const Index vertex : each.free_vertices) is_moved[vertex] = true;
  }
  return is_moved;
}

/// Returns the node's triangles with each seam closed, as indices of its first vertices there.
std::vector<Triangle> sewn_triangles(const Scene& scene, const Garment& garment,
                                     double metres_per_unit) {
  const Weld seams =
      make_welded_mesh(scene, garment.node, {}, metres_per_unit, garment.settings.weld).weld;
  std::vector<Triangle> triangles =
      welded_triangles(mesh_of(scene, garment.node).triangles, seams.point_of);
  for (Triangle& triangle : triangles) {
    for (Index& corner : triangle) corner = seams.first_vertex[corner];
  }
  return triangles;
}

void sample_edges(LookModel& model) {
  const std::vector<Edge> edges = find_edges(model.bind);
  std::vector<float> lengths;
  for (std::size_t i = 0; i < edges.size(); i += edges.size() / kMostEdges + 1) {
    const auto& [a, b, left, right] = edges[i];
    model.edges.push_back(
        {a, b, third_corner(model.bind.triangles[left], a, b),
         right == kNoIndex ? kNoIndex : third_corner(model.bind.triangles[right], a, b)});
    lengths.push_back(glm::distance(model.bind.points[a], model.bind.points[b]));
  }
  model.usual_edge = quantile(lengths, 0.5);
}

/// Holds what the garments' models share of one mesh node.
struct SharedMesh {
  std::vector<Vec3> bind;
  Bounds bounds;
  bool is_carried = false;              ///< Whether a skin moves it.
  std::shared_ptr<LookObstacle> whole;  ///< Null until a garment that does not move it needs it.
};

using SharedMeshes = std::map<Index, SharedMesh>;

SharedMesh& shared_mesh(const Scene& scene, Index node, SharedMeshes& meshes) {
  const auto [place, is_new] = meshes.try_emplace(node);
  SharedMesh& mesh = place->second;
  if (is_new) {
    mesh.bind = bind_shape(scene, node).positions;
    mesh.bounds = bounds_of(mesh.bind);
    mesh.is_carried = skin_carrying(scene, node) != kNoIndex;
  }
  return mesh;
}

/// Adds a node that the garment moves: as an obstacle where it does not, and as the measured mesh
/// where it does, if the node is its own.
void add_moved_node(const Scene& scene, const Garment& garment, Index node,
                    std::span<const Vec3> bind, LookModel& model) {
  std::vector<Triangle> triangles = node == garment.node
                                        ? sewn_triangles(scene, garment, model.metres_per_unit)
                                        : mesh_of(scene, node).triangles;
  const std::vector<bool> is_moved = moved_vertices(scene, garment, node);
  const auto still =
      std::stable_partition(triangles.begin(), triangles.end(), [&](const Triangle& each) {
        return is_moved[each[0]] || is_moved[each[1]] || is_moved[each[2]];
      });
  if (node == garment.node) {
    model.bind.triangles.assign(triangles.begin(), still);
    model.vertices = compact(model.bind.triangles);
    for (const Index vertex : model.vertices) model.bind.points.push_back(bind[vertex]);
  }
  if (still == triangles.end()) return;
  model.obstacles.push_back(
      std::make_shared<LookObstacle>(scene, node, bind, std::span(still, triangles.end())));
}

/// `nodes` are the finest levels of the scene's meshes.
LookModel make_look_model(const Scene& scene, const Garment& garment, double metres_per_unit,
                          std::vector<Index> nodes, SharedMeshes& meshes) {
  LookModel model{.node = garment.node,
                  .skinner = Skinner(scene, garment.node, mesh_of(scene, garment.node)),
                  .metres_per_unit = metres_per_unit};
  Bounds character;
  const bool is_worn = shared_mesh(scene, garment.node, meshes).is_carried;
  std::ranges::replace(nodes, levels_of(scene, garment.node).front(), garment.node);
  for (const Index node : nodes) {
    if (scene.nodes[node].name == garment.settings.proxy) continue;
    SharedMesh& mesh = shared_mesh(scene, node, meshes);
    if (mesh.is_carried || !is_worn) include(character, mesh.bounds);
    const std::vector<Triangle>& triangles = mesh_of(scene, node).triangles;
    if (std::ranges::count(garment.render_bindings, node, &RenderBinding::node) > 0) {
      add_moved_node(scene, garment, node, mesh.bind, model);
    } else if (!triangles.empty()) {
      if (!mesh.whole) {
        mesh.whole = std::make_shared<LookObstacle>(scene, node, mesh.bind, triangles);
      }
      model.obstacles.push_back(mesh.whole);
    }
  }
  model.character_height = std::max(character.max.y - character.min.y, diagonal(character) / 4);

  sample_edges(model);
  return model;
}

}  // namespace

std::vector<LookModel> make_look_models(const Scene& scene, std::span<const Garment> garments,
                                        double metres_per_unit) {
  const std::vector<Index> nodes = finest_levels(scene, scene.mesh_nodes);
  SharedMeshes meshes;
  std::vector<LookModel> models;
  for (const Garment& garment : garments) {
    models.push_back(make_look_model(scene, garment, metres_per_unit, nodes, meshes));
  }
  return models;
}

}  // namespace clothbake
