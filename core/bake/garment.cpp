#include "core/bake/garment.h"

#include <algorithm>
#include <optional>

#include "core/bake/coefficients.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "core/scene/levels.h"

namespace clothbake {
namespace {

/// The joints that carry weight in any mesh of `skin`.
std::vector<Index> weighted_joints(const Scene& scene, Index skin) {
  const std::vector<Index>& joints = scene.skins[skin].joints;
  std::vector<Index> weighted;
  for (const Index node : scene.mesh_nodes) {
    if (scene.nodes[node].skin != skin) continue;
    const std::vector<double> totals = total_weights(mesh_of(scene, node), joints.size() + 1);
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
      if (totals[joint] > 0) weighted.push_back(joints[joint]);
    }
  }
  return weighted.empty() ? joints : weighted;
}

Index default_root(const Scene& scene, Index node) {
  const Index skin = skin_carrying(scene, node);
  if (skin == kNoIndex) return node;
  const std::vector<Index> joints = weighted_joints(scene, skin);
  Index root = joints.front();
  for (const Index joint : joints) root = common_ancestor(scene, root, joint);
  return root;
}

void warn_of_small_spheres(const Sheet& sheet, const ClothSettings& cloth, Warnings& warnings) {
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

void warn_of_sewn_points(const Canvas& canvas, const ForCoefficients<WeightMap>& coefficients,
                         const ClothSettings& cloth, Warnings& warnings) {
  const std::vector<bool> sewn = sewn_points(canvas);
  for (const Triangle& triangle : triangles_where(canvas, true)) {
    for (const Index vertex : triangle) {
      if (!sewn[canvas.weld.point_of[vertex]] || coefficients[kMaxDistance][vertex] == 0 ||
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

std::optional<Garment> make_garment(Maps maps, const Scene& rigged, ClothSettings cloth,
                                    Warnings& warnings) {
  const Canvas& canvas = maps.canvas();
  const Scene& scene = canvas.scene;
  if (cloth.name.empty()) cloth.name = name_of(canvas);
  const Index root = cloth.root.empty() ? default_root(scene, canvas.node)
                                        : within(cloth.place + ": root",
                                                 [&] { return find_node(scene, cloth.root); });

  const ForCoefficients<WeightMap> coefficients = compute_coefficients(cloth, maps, warnings);
  warn_of_sewn_points(canvas, coefficients, cloth, warnings);
  const Sheet sheet =
      make_sheet(canvas, mesh_of(rigged, canvas.node), point_limits(canvas, coefficients));
  if (sheet.bindings.empty()) {
    warnings.add("{}: no vertex of {} is free to move: {}", cloth.place, in_quotes(cloth.name),
                 why_all_pinned(cloth, coefficients, maps));
    return std::nullopt;
  }
  warn_of_small_spheres(sheet, cloth, warnings);

  const std::size_t palette_size = palette_nodes(rigged, canvas.node).size();
  const Bounds bounds = bounds_of(sheet.mesh.shape.positions);
  return Garment{.settings = cloth,
                 .node = canvas.node,
                 .root = root,
                 .bindings = sheet.bindings,
                 .skinner = Skinner(rigged, canvas.node, sheet.mesh),
                 .fabric = make_fabric(sheet.surface, sheet.limits, cloth.fabric),
                 .shading = Shading(canvas, sheet),
                 .main_entry = heaviest_entry(sheet.mesh, palette_size),
                 .centre = (DVec3(bounds.min) + DVec3(bounds.max)) / 2.0};
}

/// Refuses a garment that would move a vertex that an earlier one moves.
void require_apart(const Garment& garment, std::span<const Garment> earlier, const Scene& scene) {
  const auto moved = [&](const Garment& each) {
    std::vector<bool> is_moved(vertex_count(mesh_of(scene, each.node)), false);
    for (const auto& [vertex, particle] : each.bindings) {
      is_moved[vertex] = each.fabric.inverse_masses[each.fabric.partition.slot_of[particle]] > 0;
    }
    return is_moved;
  };
  for (const Garment& other : earlier) {
    if (other.node != garment.node) continue;
    const std::vector<bool> own = moved(garment);
    const std::vector<bool> others = moved(other);
    for (std::size_t vertex = 0; vertex < own.size(); ++vertex) {
      if (!own[vertex] || !others[vertex]) continue;
      fail(Fault::kUsage, "{}: this part of mesh {} is cloth already ({}); give each its own part",
           garment.settings.place, in_quotes(scene.nodes[garment.node].name), other.settings.place);
    }
  }
}

}  // namespace

std::vector<Garment> make_garments(const MapContext& context, const Scene& rigged,
                                   std::span<const ClothSettings> cloths) {
  std::vector<Garment> garments;
  std::vector<Index> covered;
  for (const ClothSettings& cloth : cloths) {
    for (const Index node : nodes_of(context.scene, cloth)) {
      covered.push_back(node);
      std::optional<Garment> garment =
          make_garment(garment_maps(context, cloth, node), rigged, cloth, context.warnings);
      if (!garment) continue;
      require_apart(*garment, garments, context.scene);
      garments.push_back(std::move(*garment));
    }
  }
  warn_of_levels_left_out(context.scene, covered, "[[cloth]]", context.warnings);
  return garments;
}

}  // namespace clothbake
