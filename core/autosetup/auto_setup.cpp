#include "core/autosetup/auto_setup.h"

#include "core/autosetup/garment_analysis.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/statistics.h"
#include "core/garment/proxy_mesh.h"
#include "core/geometry/layers.h"
#include "core/geometry/surface_distance.h"
#include "core/maps/map_evaluator.h"
#include "core/maps/selections.h"
#include "core/maps/transfer.h"
#include "core/scene/levels.h"
#include "core/settings/bake_settings.h"

namespace clothbake {
namespace {

constexpr std::size_t kMostSimulatedPoints = 30'000;
constexpr float kPointsUnderDenseMesh = 10'000;

/// The settings for one kind of garment. Lengths are shares of the garment's own length.
struct GarmentKind {
  double stretching_stiffness;
  double damping;
  float bending_length;
  float edges_to_fold;  ///< The least bending length, in edges. Finer folds would only crumple.
  float follow;  ///< As a multiple of the frequency at which a pendulum of its length swings.
  float swing;   ///< The most that the hem may leave its skinned shape.
  float sink;    ///< The most that the hem may sink under that shape; 0 for no backstop.
};

// These were fitted to scores and pictures of about forty garments.
/// Skinning pulls it apart, as it does a coat that is weighted to both legs. Hair gets this too.
constexpr GarmentKind kLegBound{0.6, 0.15, 0.4F, 0.75F, 1.2F, 0.7F, 0.2F};
/// It goes round the body, and its skinning leaves its shape alone.
constexpr GarmentKind kSkirt{0.8, 0.1, 0.18F, 1.0F, 0.6F, 0.7F, 0.25F};
/// It is a long skirt that the legs lift. Its skinned shape says little of where they are, so its
/// limits leave it room to turn by a right angle. If it were less elastic, a hem that a kick has
/// turned up would often stay so, like a cuff.
constexpr GarmentKind kGown{0.7, 0.15, 0.18F, 1.0F, 0.6F, 1.5F, 0.0F};
/// It hangs on one side of the body, and must be able to fall plumb when its wearer leans.
constexpr GarmentKind kCape{1.0, 0.1, 0.18F, 0.75F, 0.0F, 0.7F, 0.5F};

constexpr float kLegBoundStrain = 0.15F;     ///< See `strain_from_skinning`.
constexpr float kLeastModelledFold = 0.02F;  ///< See `mean_fold`.
/// The bending length of smooth cloth, as a share of its length. A limper cloak tangles.
constexpr float kFinestFold = 0.065F;
constexpr float kFewestRowsToFold = 8;  ///< A coarser cape can only crumple.

// Shares of the character's height.
constexpr float kShortestToFoldOver = 0.22F;  ///< Shorter cloth seldom meets itself.
constexpr float kThighDepth = 0.15F;  ///< From the hip joints down to the middle of the thigh.
constexpr float kCalfDepth = 0.3F;
constexpr float kGownGirth = 0.9F;  ///< A skirt that is this far round has room for a stride.

/// `list` split at its commas, unless the mesh has a material of that very name.
std::vector<std::string> split_materials(const Mesh& mesh, const std::string& list) {
  if (std::ranges::find(mesh.primitives, list, &Primitive::material) != mesh.primitives.end()) {
    return {list};
  }
  return split_list(list);
}

/// Returns `node` and all the nodes whose loose cloth is sewn to it, directly or through others.
std::set<Index> sewn_nodes(const std::map<Index, LooseParts>& loose, Index node) {
  std::set<Index> found{node};
  for (std::size_t count = 0; std::exchange(count, found.size()) < found.size();) {
    for (const Index each : std::set(found)) {
      found.insert(loose.at(each).sewn_to.begin(), loose.at(each).sewn_to.end());
    }
  }
  return found;
}

/// Returns the `values` of the finest LOD's vertices as a `loose` map gives them on `welded`.
WeightMap on_mesh(const WeldedMesh& welded, const std::vector<float>& values) {
  const Index finest = levels_of(welded.scene, welded.node).front();
  const auto values_of = [&](const Scene& scene, Index node, double) {
    Warnings unheard;
    return node == finest ? values
                          : transfer(values, correspond({&scene, finest}, {&scene, node}, unheard));
  };
  return select(welded, LooseSource{values_of, true});
}

/// Cuts `welded` down to its loose cloth, and returns each point's distance from the pins.
std::vector<float> keep_loose_cloth(WeldedMesh& welded, const LooseParts& parts, bool is_joined) {
  const WeightMap at_vertices = on_mesh(welded, parts.distances);
  std::vector<float> distances;
  std::vector<bool> is_held;
  for (const Index vertex : welded.weld.first_vertex) {
    is_held.push_back(distances.emplace_back(at_vertices[vertex]) == 0);
  }
  // As in `distance_from`, the paths run within the chosen materials.
  if (!is_joined) distances = surface_distances(welded.surface, is_held).distance;
  std::erase_if(welded.surface.triangles, [&](const Triangle& each) {
    return is_held[each[0]] && is_held[each[1]] && is_held[each[2]];
  });
  return distances;
}

/// Returns the edge length to simulate a mesh at, or 0 if a coarser sheet would save little. Stiff
/// cloth needs no cells that are much finer than its `bending_length`.
float resolution_for(const Surface& surface, const std::vector<float>& edges,
                     float bending_length) {
  const float total = total_area(surface);
  float resolution = bending_length / 8;
  if (edges.size() > kMostSimulatedPoints) {
    resolution = std::max(resolution, std::sqrt(total / kPointsUnderDenseMesh));
  }
  const bool halves_points = 2 * total < static_cast<float>(edges.size()) * resolution * resolution;
  // Narrow strips have little area but long edges, which would be cut into more points.
  return halves_points && longest_edge_at(resolution) > quantile(edges, 0.75) ? resolution : 0;
}

/// Returns whether the garment goes round the legs, down to `depth` heights below the hips.
bool is_skirt_down_to(float depth, const LooseParts& parts) {
  return parts.surrounds_body && parts.below_hips > depth * parts.body_height;
}

const GarmentKind& kind_of(const WeldedMesh& welded, const LooseParts& parts,
                           std::span<const float> distances, float length) {
  if (strain_from_skinning(welded, distances) > kLegBoundStrain) {
    const bool is_wide = total_area(welded.surface) > kGownGirth * parts.body_height * length;
    return is_wide && is_skirt_down_to(kCalfDepth, parts) ? kGown : kLegBound;
  }
  // A backstop would hold a skirt off the layers under it.
  if (is_skirt_down_to(parts.is_layered ? kThighDepth : kCalfDepth, parts)) return kGown;
  return parts.surrounds_body || parts.body_height == 0 ? kSkirt : kCape;
}

void choose_limits(const WeldedMesh& welded, const LooseParts& parts, const GarmentKind& kind,
                   std::span<const float> distances, SuggestedSettings& suggested) {
  const float length = suggested.length;
  // A short, tight hem that is given more room than this only rides up.
  const float short_swing = std::clamp(0.2F + 1.5F * length / parts.body_height, 0.4F, kind.swing);
  suggested.max_distance = (&kind == &kLegBound ? short_swing : kind.swing) * length;
  if (&kind == &kSkirt && is_skirt_down_to(kThighDepth, parts)) {
    suggested.max_distance = kGown.swing * length;
  }
  if (kind.sink == 0) return;
  suggested.sphere_radius =
      std::max(length, 1.1F * std::ranges::max(longest_edges(welded.surface)));
  const float sink =
      &kind == &kSkirt ? std::min(0.5F * room_beneath(welded, distances), kind.sink) : kind.sink;
  suggested.sphere_distance = std::round(sink * 1000) / 1000 * length;
}

/// Chooses the fabric and the resolution.
void choose_fabric(const WeldedMesh& welded, const LooseParts& parts, const GarmentKind& kind,
                   SuggestedSettings& suggested) {
  const float length = suggested.length;
  std::vector<float> edges = longest_edges(welded.surface);
  std::erase(edges, 0.0F);
  const float edge = quantile(edges, 0.75);
  const bool is_leg_bound = &kind == &kLegBound;
  const bool keeps_shape = is_leg_bound || (&kind == &kCape && length < kFewestRowsToFold * edge) ||
                           mean_fold(welded.surface) > kLeastModelledFold;
  Material& fabric = suggested.fabric;
  // A single row of triangles can move only by stretching.
  fabric.stretching_stiffness = length < 1.5F * edge ? 0.45 : kind.stretching_stiffness;
  // Tethers would pull an elastic hem up where skinning lengthens it, and keep it quivering.
  suggested.has_tethers = fabric.stretching_stiffness == 1;
  fabric.damping = kind.damping;
  // A long gown would otherwise be too stiff to fold at all.
  const float widest_fold =
      is_leg_bound && parts.body_height > 0 ? 0.15F * parts.body_height : length;
  const float bending_length = std::max(
      std::min(kind.edges_to_fold * edge, 0.5F * length),
      keeps_shape ? std::min(kind.bending_length * length, widest_fold) : kFinestFold * length);
  fabric.bending_stiffness =
      std::clamp<double>(bending_stiffness_for(bending_length, fabric.density),
                         fabric.bending_stiffness, kCoefficients[kBending].highest);
  if (keeps_shape) {
    fabric.follow =
        std::min(1.0, kind.follow * std::sqrt(kGravity / length) / follow_frequency({.follow = 1}));
  }
  suggested.resolution = resolution_for(welded.surface, edges, bending_length);
}

/// Turns on contact between triangles where capsules and limits are not enough.
void choose_contact(const LooseParts& parts, const GarmentKind& kind,
                    SuggestedSettings& suggested) {
  suggested.meets_body = &kind == &kGown || is_skirt_down_to(kCalfDepth, parts);
  const bool is_long = suggested.length > kShortestToFoldOver * parts.body_height;
  suggested.self_collision = parts.is_layered || (is_long && parts.body_height > 0);
}

SuggestedSettings suggest(WeldedMesh welded, const std::map<Index, LooseParts>& loose) {
  require_triangles(welded);
  const Scene& scene = welded.scene;
  const Index finest = levels_of(scene, welded.node).front();
  const LooseParts& parts = loose.at(finest);
  SuggestedSettings suggested{.mesh = name_of(welded)};
  const std::set<Index> nodes = sewn_nodes(loose, finest);
  for (const auto& [node, other] : loose) {
    if (nodes.contains(other.carrier)) suggested.trims.push_back(scene.nodes[node].name);
    if (node == finest || !nodes.contains(node)) continue;
    suggested.joined.push_back(scene.nodes[node].name);
    suggested.length = std::max(suggested.length, std::ranges::max(other.distances));
  }

  for (const Index node : parts.outer_layers) {
    suggested.outer_layers.push_back(scene.nodes[node].name);
  }

  const WeightMap hair_at = on_mesh(welded, parts.hair);
  const std::vector<float> distances = keep_loose_cloth(welded, parts, nodes.size() > 1);
  suggested.length = std::max(suggested.length, furthest({distances, {}}));
  if (welded.surface.triangles.empty()) return suggested;
  const auto hair = std::ranges::count_if(welded.weld.first_vertex,
                                          [&](Index vertex) { return hair_at[vertex] > 0; });
  const bool is_hair =
      hair >= std::ranges::count_if(distances, [](float each) { return each > 0; });
  suggested.has_some_hair = hair > 0 && !is_hair;
  const Vec3 axis = body_axis(welded);
  welded.surface.triangles = outer_layer(welded.surface, axis);
  suggested.flips_normals = faces_the_body(welded, axis);
  const GarmentKind& kind =
      hair > 0 ? kLegBound : kind_of(welded, parts, distances, suggested.length);
  choose_limits(welded, parts, kind, distances, suggested);
  choose_fabric(welded, parts, kind, suggested);
  if (is_hair) {
    suggested.sphere_radius = 0;  // Spheres on all sides of a strand would lock it in place.
  } else {
    choose_contact(parts, kind, suggested);
  }
  return suggested;
}

}  // namespace

std::vector<SuggestedSettings> suggest_settings(const Scene& scene,
                                                const std::map<Index, LooseParts>& loose,
                                                const std::string& name, double metres_per_unit,
                                                Warnings& warnings) {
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
    suggestions.push_back(
        suggest(make_welded_mesh(scene, node, materials, metres_per_unit), loose));
    if (suggestions.back().flips_normals) {
      warnings.note("the normals of {} face the body, so its limits go by the opposite ones",
                    in_quotes(scene.nodes[node].name));
    }
    suggestions.back().materials = materials;
  }
  return suggestions;
}

SuggestedSettings suggest_settings(const Scene& scene, const MeshValues& region,
                                   double metres_per_unit, Warnings& warnings) {
  const NamedMaps none;
  MapEvaluator maps({scene, none, metres_per_unit, warnings}, region.node,
                    {{region.node}, {}, true});
  maps.set_region(region.values);
  const WeightMap attached = maps.compute({.source = AttachedSource{}});
  const WeldedMesh& welded = maps.welded_mesh();
  std::vector<bool> is_held;
  for (const Index vertex : welded.weld.first_vertex) {
    is_held.push_back(attached[vertex] > 0 || region.values[vertex] == 0);
  }
  LooseParts parts{
      .distances = at_vertices(welded, surface_distances(welded.surface, is_held).distance),
      .hair = WeightMap(attached.size(), 0.0F)};
  std::ranges::replace(parts.distances, kInfinity, 0.0F);
  SuggestedSettings suggested = suggest(welded, {{region.node, parts}});
  if (suggested.length == 0) {
    fail(Fault::kUsage, "all of this part is attached, so none of it could swing; select more");
  }
  return suggested;
}

}  // namespace clothbake
