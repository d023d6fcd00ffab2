#include "core/garment/garment_builder.h"

#include <algorithm>
#include <deque>
#include <glm/matrix.hpp>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/garment/bound_sheet.h"
#include "core/garment/coarse_sheet.h"
#include "core/garment/garment_parts.h"
#include "core/garment/layer_order.h"
#include "core/garment/rest_contacts.h"
#include "core/scene/bones.h"
#include "core/scene/levels.h"
#include "core/skin/bind_shape.h"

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

/// Returns the selection on the finest level of detail that is the same garment as `selection`, or
/// `selection` itself if there is none.
const ClothSelection& leader_of(const ClothSelection& selection,
                                std::span<const ClothSelection> selections) {
  const Bounds own = bounds_of(selection.drawn.surface.points);
  for (const Index level : levels_of(selection.welded.scene, selection.welded.node)) {
    if (level == selection.welded.node) break;
    const ClothSelection* best = nullptr;
    float least = diagonal(own);
    for (const ClothSelection& other : selections) {
      if (other.welded.node != level) continue;
      const Bounds theirs = bounds_of(other.drawn.surface.points);
      const float gap = glm::distance(own.min, theirs.min) + glm::distance(own.max, theirs.max);
      if (gap < least) best = &other;
      least = std::min(least, gap);
    }
    if (best != nullptr) return leader_of(*best, selections);
  }
  return selection;
}

/// What the garments of a bake are made from.
struct BuildContext {
  const MapContext& context;
  const Scene& rigged;
  std::vector<ColliderSettings> colliders;
  std::vector<BodyPart> body;
  bool has_layers = false;
  BodyOutlines outlines;  ///< Empty unless a garment is to find a floor.
};

BuildContext make_build_context(const MapContext& context, const Scene& rigged,
                                const BakeSettings& settings,
                                std::span<const ClothSelection> selections,
                                const std::deque<ClothSelection>& trims) {
  BuildContext build{context, rigged, settings.colliders};
  const auto any_is = [&](Collide kind) {
    return std::ranges::any_of(
        selections, [&](const ClothSelection& each) { return each.settings.collide == kind; });
  };
  const bool fits = any_is(Collide::kCapsules) &&
                    std::ranges::none_of(settings.colliders, &ColliderSettings::is_fitted);
  build.has_layers = selections.size() > 1 &&
                     std::ranges::any_of(selections, meets_others, &ClothSelection::settings);
  const bool needs_body = fits || any_is(Collide::kBody);
  const auto any_has = [&](bool ClothSettings::*flag) {
    return std::ranges::any_of(selections,
                               [&](const ClothSelection& each) { return each.settings.*flag; });
  };
  const bool finds_floor = any_has(&ClothSettings::finds_floor);
  if (!needs_body && !finds_floor && !any_has(&ClothSettings::meets_scenery)) return build;
  ClothVertices cloth_vertices;
  for (const Index node : rigged.mesh_nodes) {
    cloth_vertices[node].resize(vertex_count(mesh_of(rigged, node)),
                                is_proxy(rigged, settings.cloths, node));
  }
  const auto leave_out = [&](const ClothSelection& selection) {
    for (const Binding& binding : selection.drawn.bindings) {
      cloth_vertices[selection.welded.node][binding.vertex] = true;
    }
  };
  std::ranges::for_each(selections, leave_out);
  std::ranges::for_each(trims, leave_out);
  build.body = find_body(rigged, cloth_vertices, context.metres_per_unit);
  if (finds_floor && !build.body.empty() && !rigged.skins.empty()) {
    build.outlines = make_body_outlines(rigged, build.body);
  }
  if (needs_body && build.body.empty() && build.colliders.empty()) {
    context.warnings.note(
        "the character has no mesh but its cloth, and so no body to collide with; a [[collider]] "
        "can stand in for one");
  }
  if (fits) {
    std::ranges::move(fit_capsules(rigged, build.body, context.metres_per_unit),
                      std::back_inserter(build.colliders));
  }
  return build;
}

Garment make_garment(const BuildContext& build, const GarmentMeshes& meshes) {
  ClothSettings& cloth = meshes.simulated.front()->settings;
  const WeldedMesh& welded = meshes.simulated.front()->welded;
  const Scene& scene = build.context.scene;
  BoundSheet bound = make_bound_sheet(build.rigged, meshes);
  const SimMesh& sheet = bound.proxy_mesh ? *bound.proxy_mesh : meshes.simulated.front()->drawn;
  warn_of_small_spheres(sheet, cloth, build.context.warnings);

  ColliderRig collider_rig(build.rigged, cloth, on_own_bones(scene, build.colliders, welded.node),
                           build.body, welded.metres_per_unit);
  collider_rig.set_wearer(build.rigged, welded.node);
  const std::shared_ptr<const BodyOutline> outline =
      cloth.finds_floor && !build.outlines.empty() ? build.outlines[welded.node] : nullptr;
  cloth.fabric.collides = !collider_rig.is_empty() || build.has_layers || cloth.floor || outline;
  const Index root =
      cloth.root.empty() ? default_root(scene, welded.node) : within(cloth.place + ": root", [&] {
        return own_namesake(scene, find_node(scene, cloth.root), welded.node);
      });
  const Bounds bounds = bounds_of(sheet.mesh.shape.positions);
  const Matrix to_bind = uniform_scale(welded.metres_per_unit) * bind_placement(scene, welded.node);
  Fabric fabric =
      make_fabric(sheet.surface, sheet.limits,
                  bound.coarse_edge > 0 ? fabric_of_sheet(sheet, bound.coarse_edge, cloth.fabric)
                                        : cloth.fabric,
                  sheet.vertex_material);
  // Sweeps would take the stretch out of elastic cloth.
  if (bound.is_drawn_alone && fabric.is_stiff) {
    const SimMesh& drawn = meshes.simulated.front()->drawn;
    bound.render_bindings.front().relaxation = make_relaxation(
        drawn.surface, drawn.limits, relaxation_over(bound.coarse_edge, drawn, cloth));
  }
  return {.settings = cloth,
          .node = welded.node,
          .root = root,
          .skinner = Skinner(build.rigged, welded.node, sheet.mesh),
          .fabric = std::move(fabric),
          .triangles = std::move(bound.triangles),
          .limits = to_limit_blocks(sheet.limits),
          .vertices = std::move(bound.vertices),
          .main_entry = heaviest_entry(sheet.mesh, palette_nodes(build.rigged, welded.node).size()),
          .centre = (DVec3(bounds.min) + DVec3(bounds.max)) / 2.0,
          .from_bind = glm::inverse(to_bind),
          .render_bindings = std::move(bound.render_bindings),
          .collider_rig = std::move(collider_rig),
          .outline = outline,
          .rest_shaper = RestShaper(build.rigged, welded.node, sheet.mesh, to_bind)};
}

/// Returns the selection that is simulated for this one: its finest LOD or, if its `[[cloth]]`
/// joins several nodes, the first of those.
const ClothSelection& owner_of(const ClothSelection& selection,
                               std::span<const ClothSelection> selections) {
  const ClothSelection& leader = leader_of(selection, selections);
  if (!leader.settings.joins) return leader;
  return leader_of(*std::ranges::find_if(selections,
                                         [&](const ClothSelection& other) {
                                           return other.settings.joins &&
                                                  other.settings.meshes == leader.settings.meshes;
                                         }),
                   selections);
}

/// Adds the selections of the garment's trims to `store`, and returns them.
std::vector<ClothSelection*> select_trims(const Scene& rigged, const ClothSelection& garment,
                                          std::deque<ClothSelection>& store) {
  std::vector<ClothSelection*> trims;
  const ClothSettings& cloth = garment.settings;
  if (cloth.trims.empty()) return trims;
  for (const Index node :
       within(cloth.place + ": trims", [&] { return find_mesh_nodes(rigged, cloth.trims); })) {
    if (node == garment.welded.node) continue;
    if (std::optional<ClothSelection> trim = select_trim(rigged, node, garment)) {
      trims.push_back(&store.emplace_back(std::move(*trim)));
    }
  }
  return trims;
}

void check_collider_names(std::span<const ColliderSettings> colliders,
                          std::span<const ClothSelection> selections) {
  std::vector<std::string> names;
  for (const ClothSelection& selection : selections) names.push_back(selection.settings.name);
  for (const ColliderSettings& collider : colliders) {
    if (!collider.cloths.empty()) {
      within(collider.place, [&] { find_all_names(collider.cloths, names, "cloth"); });
    }
  }
}

}  // namespace

Index default_root(const Scene& scene, Index node) {
  const Index skin = skin_carrying(scene, node);
  if (skin == kNoIndex) return node;
  const std::vector<Index> joints = weighted_joints(scene, skin);
  Index root = joints.front();
  for (const Index joint : joints) root = common_ancestor(scene, root, joint);
  return root;
}

std::vector<Garment> make_garments(const MapContext& context, const Scene& rigged,
                                   const Refinements& refinements, const BakeSettings& settings) {
  std::vector<ClothSelection> selections =
      select_cloth(context, rigged, refinements, settings.cloths);
  if (selections.empty()) return {};
  check_collider_names(settings.colliders, selections);

  std::vector<GarmentMeshes> groups;
  std::deque<ClothSelection> trims;
  std::map<const ClothSelection*, std::size_t> group_of;
  for (ClothSelection& selection : selections) {
    if (&owner_of(selection, selections) != &selection) continue;
    group_of[&selection] = groups.size();
    groups.push_back({{&selection}, {}, select_trims(rigged, selection, trims)});
  }
  for (ClothSelection& selection : selections) {
    if (group_of.contains(&selection)) continue;
    GarmentMeshes& group = groups[group_of[&owner_of(selection, selections)]];
    const bool is_finest = &leader_of(selection, selections) == &selection;
    (is_finest ? group.simulated : group.levels).push_back(&selection);
  }

  const BuildContext build = make_build_context(context, rigged, settings, selections, trims);
  std::vector<Garment> garments;
  garments.reserve(groups.size());
  for (const GarmentMeshes& group : groups) garments.push_back(make_garment(build, group));
  if (build.has_layers) {
    garments = layered(std::move(garments), body_axis(selections.front().welded));
  }
  relate_garments(garments);
  const Pose pose = stored_pose(rigged);
  for (Garment& garment : garments) {
    if (!garment.settings.eases_out) allow_rest_depths(garment, pose, context.metres_per_unit);
  }
  return garments;
}

}  // namespace clothbake
