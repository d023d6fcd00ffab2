#include "core/garment/cloth_selection.h"

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/garment/garment_parts.h"
#include "core/garment/vertex_parameters.h"
#include "core/maps/references.h"
#include "core/scene/levels.h"

namespace clothbake {
namespace {

void warn_of_sewn_points(const WeldedMesh& welded, const ForCoefficients<WeightMap>& coefficients,
                         const ClothSettings& cloth, Warnings& warnings) {
  const std::vector<bool> sewn = sewn_points(welded);
  for (const Triangle& triangle : triangles_where(welded, true)) {
    for (const Index vertex : triangle) {
      if (!sewn[welded.weld.point_of[vertex]] || coefficients[kMaxDistance][vertex] == 0 ||
          coefficients[kRegion][vertex] == 0) {
        continue;
      }
      warnings.add(
          "{}: {} is pinned where it joins the mesh's other materials, lest it tear there; list "
          "those too if they should move with it",
          cloth.place, in_quotes(cloth.name));
      return;
    }
  }
}

void warn_of_long_lengths(const SimMesh& sheet, const ClothSettings& cloth, Warnings& warnings) {
  const float size = diagonal(bounds_of(sheet.surface.points));
  for (const auto& [key, length, most] :
       {std::tuple("thickness", cloth.contact_material.thickness,
                   std::max(size / 4, ContactMaterial().thickness)),
        std::tuple("resolution", cloth.resolution, size)}) {
    if (length <= most) continue;
    warnings.add("{}: {} is {:g} m, on a garment of {:.2g} m; lengths are in metres", cloth.place,
                 key, length, size);
  }
}

bool goes_by_loose_parts(const ClothSettings& cloth, const NamedMaps& named) {
  const std::optional<MapSpec>& limit = cloth.coefficients[kMaxDistance];
  return limit && std::ranges::any_of(ingredients(*limit, named), [](const MapSpec* map) {
           return std::holds_alternative<LooseSource>(map->source);
         });
}

std::optional<ClothSelection> select_one(const MapContext& context, const Scene& rigged,
                                         const Refinements& refinements, ClothSettings cloth,
                                         Index node) {
  MapEvaluator maps = garment_maps(context, cloth, node);
  if (cloth.name.empty()) cloth.name = context.scene.nodes[node].name;
  ForCoefficients<WeightMap> coefficients = compute_coefficients(cloth, maps, context.warnings);
  warn_of_sewn_points(maps.welded_mesh(), coefficients, cloth, context.warnings);
  const auto finer = refinements.find(node);
  const bool is_refined = finer != refinements.end();
  for (WeightMap& values : coefficients) {
    if (is_refined) values = refined_map(values, finer->second);
  }
  WeldedMesh welded = is_refined ? make_welded_mesh(rigged, node, cloth.materials,
                                                    context.metres_per_unit, cloth.weld)
                                 : maps.welded_mesh();
  SimMesh drawn = make_sim_mesh(welded, mesh_of(rigged, node), point_limits(welded, coefficients),
                                point_materials(welded, cloth, coefficients));
  if (drawn.bindings.empty() && goes_by_loose_parts(cloth, context.named)) {
    context.warnings.note("nothing of {} hangs loose, so it stays skinned", in_quotes(cloth.name));
    return std::nullopt;
  }
  if (drawn.bindings.empty()) {
    context.warnings.add("{}: no vertex of {} is free to move: {}", cloth.place,
                         in_quotes(cloth.name), why_all_pinned(cloth, coefficients, maps));
    return std::nullopt;
  }
  warn_of_long_lengths(drawn, cloth, context.warnings);
  for (Vec3& normal : drawn.mesh.shape.normals) normal *= cloth.flips_normals ? -1.0F : 1.0F;
  if (cloth.orients_normals) orient_normals(drawn, welded);
  return ClothSelection{std::move(cloth), std::move(welded), std::move(drawn)};
}

/// Throws a usage error if `selection` would move a vertex that an earlier selection moves.
void require_apart(const ClothSelection& selection, std::span<const ClothSelection> earlier) {
  const auto moved = [](const ClothSelection& each) {
    std::vector<bool> is_moved(vertex_count(mesh_of(each.welded)), false);
    for (const auto& [vertex, particle] : each.drawn.bindings) {
      is_moved[vertex] = !is_pinned(each.drawn.limits[particle]);
    }
    return is_moved;
  };
  for (const ClothSelection& other : earlier) {
    if (other.welded.node != selection.welded.node) continue;
    const std::vector<bool> own = moved(selection);
    const std::vector<bool> others = moved(other);
    for (std::size_t vertex = 0; vertex < own.size(); ++vertex) {
      if (!own[vertex] || !others[vertex]) continue;
      fail(Fault::kUsage, "{}: this part of mesh {} is cloth already ({}); give each its own part",
           selection.settings.place, in_quotes(name_of(selection.welded)), other.settings.place);
    }
  }
}

/// Returns the coarser levels of the cloth's nodes that no cloth names and that have its materials.
std::vector<Index> unnamed_levels(const Scene& scene, const ClothSettings& cloth,
                                  const std::set<Index>& named) {
  std::vector<Index> found;
  for (const Index node : finest_levels(scene, nodes_of(scene, cloth))) {
    const std::vector<Index> levels = levels_of(scene, node);
    std::copy_if(std::ranges::find(levels, node), levels.end(), std::back_inserter(found),
                 [&](Index level) {
                   const auto has = [&](const std::string& material) {
                     return std::ranges::any_of(
                         mesh_of(scene, level).primitives, [&](const Primitive& each) {
                           return each.material == material || matches(material, each.material);
                         });
                   };
                   return !named.contains(level) && std::ranges::all_of(cloth.materials, has);
                 });
  }
  return found;
}

}  // namespace

std::vector<ClothSelection> select_cloth(const MapContext& context, const Scene& rigged,
                                         const Refinements& refinements,
                                         std::span<const ClothSettings> cloths) {
  std::set<Index> named;
  for (const ClothSettings& cloth : cloths) {
    for (const Index node : nodes_of(context.scene, cloth)) named.insert(node);
  }
  std::vector<ClothSelection> selections;
  std::vector<Index> covered;
  for (const ClothSettings& cloth : cloths) {
    std::vector<Index> nodes = nodes_of(context.scene, cloth);
    if (const std::vector<Index> levels = unnamed_levels(context.scene, cloth, named);
        !levels.empty()) {
      context.warnings.note("{}: these levels of detail move with it: {}", cloth.place,
                            listed(node_names(context.scene, levels)));
      nodes.insert(nodes.end(), levels.begin(), levels.end());
    }
    for (const Index node : nodes) {
      if (nodes.size() > 1 && is_proxy(context.scene, cloths, node)) continue;
      covered.push_back(node);
      std::optional<ClothSelection> selection =
          select_one(context, rigged, refinements, cloth, node);
      if (!selection) continue;
      require_apart(*selection, selections);
      selections.push_back(std::move(*selection));
    }
  }
  warn_of_levels_left_out(context.scene, covered, "[[cloth]]", context.warnings);
  return selections;
}

void warn_of_small_spheres(const SimMesh& sheet, const ClothSettings& cloth, Warnings& warnings) {
  const std::vector<float> longest = longest_edges(sheet.surface);
  std::size_t count = 0;
  float enough = 0.0F;
  for (std::size_t particle = 0; particle < longest.size(); ++particle) {
    const Limits& limits = sheet.limits[particle];
    if (is_pinned(limits) || limits.sphere_radius == 0) continue;
    if (limits.sphere_radius >= longest[particle]) continue;
    ++count;
    enough = std::max(enough, longest[particle]);
  }
  if (count == 0) return;
  warnings.add(
      "{}: collision_sphere_radius is shorter than the edges at {} points of {}, so the cloth can "
      "slip past the spheres; raise it above {:.3g}",
      cloth.place, count, in_quotes(cloth.name), enough);
}

}  // namespace clothbake
