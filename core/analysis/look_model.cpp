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

}  // namespace

LookModel make_look_model(const Scene& scene, const Garment& garment, double metres_per_unit) {
  LookModel model{.node = garment.node,
                  .skinner = Skinner(scene, garment.node, mesh_of(scene, garment.node)),
                  .metres_per_unit = metres_per_unit};
  Bounds character;
  std::vector<Index> nodes = finest_levels(scene, scene.mesh_nodes);
  std::ranges::replace(nodes, levels_of(scene, garment.node).front(), garment.node);
  for (const Index node : nodes) {
    if (scene.nodes[node].name == garment.settings.proxy) continue;
    const Mesh& mesh = mesh_of(scene, node);
    std::vector<Vec3> bind = bind_shape(scene, node).positions;
    if (skin_carrying(scene, node) != kNoIndex || skin_carrying(scene, garment.node) == kNoIndex) {
      include(character, bounds_of(bind));
    }
    std::vector<Triangle> triangles =
        node == garment.node ? sewn_triangles(scene, garment, metres_per_unit) : mesh.triangles;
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
    triangles.erase(triangles.begin(), still);
    if (triangles.empty()) continue;
    TriangleTree tree(bind, triangles);
    model.obstacles.push_back({node, Skinner(scene, node, mesh), std::move(bind), std::move(tree)});
  }
  model.character_height = std::max(character.max.y - character.min.y, diagonal(character) / 4);

  sample_edges(model);
  return model;
}

}  // namespace clothbake
