#include "core/binding/garment_meshes.h"

#include <glm/matrix.hpp>

#include "core/binding/ease_out.h"
#include "core/binding/panels.h"
#include "core/binding/weight_inpainting.h"
#include "core/geometry/weld.h"

namespace clothbake {
namespace {

constexpr float kWidestSeam = 0.002F;      ///< As a share of the wearer's height.
constexpr float kUnremarkedMove = 0.001F;  ///< Metres.

/// Applies `turn` to a vertex's normal, tangent and morph offsets.
void turn_vertex(const glm::dmat3& turn, std::size_t vertex, Mesh& mesh) {
  for (std::vector<Vec3>* list : {&mesh.shape.normals, &mesh.shape.tangents}) {
    if (!list->empty()) (*list)[vertex] = unit_or(turn * DVec3((*list)[vertex]), (*list)[vertex]);
  }
  for (Shape& target : mesh.morph_targets) {
    for (std::vector<Vec3>* list : {&target.positions, &target.normals, &target.tangents}) {
      if (!list->empty()) (*list)[vertex] = turn * DVec3((*list)[vertex]);
    }
  }
}

/// Returns the index of `skin` in the scene, adding it unless it equals the last one there.
Index add_shared_skin(Skin skin, Scene& scene) {
  const bool is_known = !scene.skins.empty() && scene.skins.back().joints == skin.joints &&
                        scene.skins.back().inverse_bind_matrices == skin.inverse_bind_matrices;
  if (!is_known) scene.skins.push_back(std::move(skin));
  return static_cast<Index>(scene.skins.size() - 1);
}

}  // namespace

GarmentMesh make_garment_mesh(const Scene& source, Index node, const Matrix& to_metres,
                              double metres_per_unit) {
  GarmentMesh garment{source.nodes[node], mesh_of(source, node),
                      uniform_scale(1 / metres_per_unit) * to_metres};
  for (const Vec3& position : garment.mesh.shape.positions) {
    garment.places.emplace_back(transform_point(to_metres, position));
  }
  garment.weights.resize(garment.places.size());
  return garment;
}

Surface joined_surface(std::span<const GarmentMesh> meshes) {
  Surface all;
  for (const GarmentMesh& each : meshes) {
    const auto first = static_cast<Index>(all.points.size());
    all.points.insert(all.points.end(), each.places.begin(), each.places.end());
    for (const auto& [a, b, c] : each.mesh.triangles) {
      all.triangles.push_back({first + a, first + b, first + c});
    }
  }
  return all;
}

void fit_to_wearer(const WearerBody& wearer, bool sews, std::span<GarmentMesh> meshes,
                   Warnings& warnings) {
  const auto [places, triangles] = joined_surface(meshes);
  const bool lacks_weights = std::ranges::any_of(meshes, [](const GarmentMesh& each) {
    return std::ranges::any_of(each.weights, &NodeWeights::empty);
  });
  Weld welded = weld(places);
  Surface surface{{}, welded_triangles(triangles, welded.point_of)};
  for (const Index vertex : welded.first_vertex) surface.points.push_back(places[vertex]);
  const std::vector<Vec3> unmoved = surface.points;
  std::vector<Index> sewn_to = sews ? sew_panels(surface, kWidestSeam * wearer.height)
                                    : connected_pieces(unmoved.size(), {});
  surface.triangles = welded_triangles(surface.triangles, sewn_to);
  if (const auto stitches = std::ranges::count_if(
          sewn_to, [&](const Index& each) { return &each - sewn_to.data() != each; });
      stitches > 0) {
    warnings.note(
        "its panels are sewn at {} points; set sew = false in [[garment]] to keep them apart",
        stitches);
  }
  if (const float move = ease_out_of(wearer, surface); move > kUnremarkedMove) {
    warnings.note("it starts inside the body, and is eased out by up to {:.0f} mm", 1000 * move);
  }
  const std::vector<NodeWeights> weights =
      lacks_weights ? inpaint_weights(wearer, surface) : std::vector<NodeWeights>();
  auto point = welded.point_of.begin();
  for (GarmentMesh& each : meshes) {
    for (std::size_t vertex = 0; vertex < each.places.size(); ++vertex, ++point) {
      const Index leader = sewn_to[*point];
      if (surface.points[leader] != unmoved[*point]) each.places[vertex] = surface.points[leader];
      if (each.weights[vertex].empty()) each.weights[vertex] = weights[leader];
    }
  }
}

void install_mesh(GarmentMesh garment, const Pose& worn, std::span<const Matrix> bind,
                  std::span<const Index> bones, double metres_per_unit, Index node, Scene& scene) {
  Skin skin{{bones.begin(), bones.end()}};
  std::vector<Matrix> palette;
  for (const Index bone : bones) {
    const bool is_flat = !std::isnormal(glm::determinant(bind[bone]));
    skin.inverse_bind_matrices.push_back(is_flat ? Matrix(1.0)
                                                 : glm::inverse(bind[bone]) * garment.placement);
    palette.push_back(uniform_scale(metres_per_unit) * worn.world[bone] *
                      skin.inverse_bind_matrices.back());
  }
  Mesh& mesh = garment.mesh;
  mesh.influences_per_vertex = 1;
  for (const NodeWeights& own : garment.weights) {
    mesh.influences_per_vertex = std::max(mesh.influences_per_vertex, own.size());
  }
  mesh.influences.assign(vertex_count(mesh) * mesh.influences_per_vertex, {});
  const Matrix unposed = uniform_scale(metres_per_unit) * garment.placement;
  for (std::size_t vertex = 0; vertex < vertex_count(mesh); ++vertex) {
    Matrix skinning(0.0);
    std::size_t slot = vertex * mesh.influences_per_vertex;
    for (const auto& [bone, weight] : garment.weights[vertex]) {
      const auto joint = static_cast<Index>(std::ranges::lower_bound(bones, bone) - bones.begin());
      mesh.influences[slot++] = {joint, weight};
      skinning += palette[joint] * static_cast<double>(weight);
    }
    // A vertex that nothing has moved keeps the very numbers of its file.
    Vec3& position = mesh.shape.positions[vertex];
    const bool is_posed =
        !is_close(skinning, unposed, 1e-5) && std::isnormal(glm::determinant(skinning));
    if (!is_posed && Vec3(transform_point(unposed, position)) == garment.places[vertex]) continue;
    const Matrix unskinning = glm::inverse(is_posed ? skinning : unposed);
    position = transform_point(unskinning, garment.places[vertex]);
    const glm::dmat3 turn = garment.turns.empty() ? glm::dmat3(1) : garment.turns[vertex];
    turn_vertex(glm::dmat3(unskinning) * turn * glm::dmat3(unposed), vertex, mesh);
  }
  Node& own = scene.nodes[node];
  own.mesh = static_cast<Index>(scene.meshes.size());
  own.skin = add_shared_skin(std::move(skin), scene);
  own.is_bound_in_place = true;
  scene.meshes.push_back(std::move(mesh));
}

}  // namespace clothbake
