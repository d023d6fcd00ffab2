#include "core/autosetup/auto_setup.h"

#include <algorithm>

#include "core/autosetup/garment_analysis.h"
#include "core/base/names.h"
#include "core/base/statistics.h"
#include "core/garment/body_colliders.h"
#include "core/geometry/layers.h"
#include "core/geometry/surface_distance.h"
#include "core/maps/pin_detection.h"
#include "core/scene/levels.h"

namespace clothbake {
namespace {

// As shares of the garment's length.
constexpr float kSwing = 0.7F;
constexpr float kShortSwing = 0.4F;
constexpr float kDeepestSink = 0.25F;

constexpr float kShareOfRoom = 0.5F;  ///< The rest is left for the body's own movement.
constexpr std::size_t kMostSimulatedPoints = 30'000;
constexpr float kPointsUnderDenseMesh = 10'000;
constexpr float kSnugStrain = 0.5F;
constexpr double kSnugStiffness = 0.3;
constexpr double kStiffestBending = 0.85;
constexpr double kSnugFollow = 0.3;
constexpr double kCoarseBending = 0.5;  ///< A mesh that needs more cannot unfold by its own weight.
constexpr double kCoarseFollow = 0.05;

/// `list` split at its commas, unless the mesh has a material of that very name.
std::vector<std::string> split_materials(const Mesh& mesh, const std::string& list) {
  if (std::ranges::find(mesh.primitives, list, &Primitive::material) != mesh.primitives.end()) {
    return {list};
  }
  return split_list(list);
}

SuggestedSettings fit(WeldedMesh welded) {
  require_triangles(welded);
  const Vec3 axis = body_axis(welded);
  welded.surface.triangles = outer_layer(welded.surface, axis);
  const Surface& surface = welded.surface;
  const SurfaceDistances from_fastening =
      surface_distances(surface, attached_points(surface, sewn_points(welded), axis));
  SuggestedSettings suggested{.mesh = name_of(welded), .length = furthest(from_fastening)};

  // Cloth that would fold within one triangle can only crumple, so a coarse mesh is stiffened.
  std::vector<float> edges = longest_edges(surface);
  std::erase(edges, 0.0F);
  suggested.fabric.bending_stiffness =
      std::clamp(bending_stiffness_for(0.7 * quantile(edges, 0.5), suggested.fabric.density),
                 suggested.fabric.bending_stiffness, kStiffestBending);

  // A stride is wider than a snug skirt, which has to give or would ride up and bunch.
  const bool is_snug = strain_from_skinning(welded, from_fastening.distance) > kSnugStrain;
  if (is_snug) {
    suggested.fabric.stretching_stiffness = kSnugStiffness;
    suggested.fabric.follow = kSnugFollow;
  } else if (suggested.fabric.bending_stiffness > kCoarseBending) {
    suggested.fabric.follow = kCoarseFollow;
  }

  suggested.flips_normals = faces_the_body(welded, axis);
  suggested.max_distance = (is_snug ? kShortSwing : kSwing) * suggested.length;
  if (edges.size() > kMostSimulatedPoints) {
    float total = 0.0F;
    for (const Triangle& triangle : surface.triangles) total += area(surface.points, triangle);
    suggested.resolution = std::sqrt(total / kPointsUnderDenseMesh);
  }
  const float sink =
      std::min(kShareOfRoom * room_beneath(welded, from_fastening.distance), kDeepestSink);
  suggested.sphere_radius = std::max(suggested.length, 1.1F * quantile(edges, 1.0));
  suggested.sphere_distance = std::round(sink * 1000) / 1000 * suggested.length;
  return suggested;
}

}  // namespace

std::vector<ColliderSettings> fit_body(const Scene& scene,
                                       std::span<const SuggestedSettings> suggestions,
                                       double metres_per_unit) {
  ClothVertices cloth_vertices;
  for (const SuggestedSettings& suggested : suggestions) {
    for (const Index node : find_mesh_nodes(scene, std::array{suggested.mesh})) {
      const WeldedMesh welded = make_welded_mesh(scene, node, suggested.materials, metres_per_unit);
      const Index finest = levels_of(scene, node).front();
      // The body is taken from the finest LOD, where another LOD's vertex indices mean nothing.
      std::vector<bool>& is_worn = cloth_vertices[finest];
      is_worn.resize(vertex_count(mesh_of(scene, finest)), finest != node);
      for (const Triangle& triangle : triangles_where(welded, true)) {
        for (const Index vertex : triangle) {
          if (finest == node) is_worn[vertex] = true;
        }
      }
    }
  }
  return fit_capsules(scene, find_body(scene, cloth_vertices, metres_per_unit), metres_per_unit);
}

std::vector<SuggestedSettings> fit_garments(const Scene& scene, const std::string& name,
                                            double metres_per_unit, Warnings& warnings) {
  const auto is_node = [&](const std::string& text) {
    return std::ranges::any_of(scene.mesh_nodes, [&](Index node) {
      return matches(text, scene.nodes[node].name) || text == other_name(scene, node);
    });
  };
  // Materials have colons in their names too, so the last one after a known node counts.
  std::size_t colon = is_node(name) ? std::string::npos : name.rfind(':');
  for (std::size_t at = colon; at != std::string::npos && at > 0; at = name.rfind(':', at - 1)) {
    if (!is_node(name.substr(0, at))) continue;
    colon = at;
    break;
  }

  std::vector<SuggestedSettings> suggestions;
  for (const Index node :
       finest_levels(scene, find_mesh_nodes(scene, std::array{name.substr(0, colon)}))) {
    if (!suggestions.empty() && suggestions.back().mesh == scene.nodes[node].name) continue;
    std::vector<std::string> materials;
    if (colon != std::string::npos) {
      materials = split_materials(mesh_of(scene, node), name.substr(colon + 1));
    }
    suggestions.push_back(fit(make_welded_mesh(scene, node, materials, metres_per_unit)));
    if (suggestions.back().flips_normals) {
      warnings.note("the normals of {} face the body, so its limits go by the opposite ones",
                    in_quotes(scene.nodes[node].name));
    }
    suggestions.back().materials = materials;
  }
  return suggestions;
}

}  // namespace clothbake
