#include "core/garment/garment_builder.h"

#include <algorithm>
#include <deque>
#include <glm/matrix.hpp>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/statistics.h"
#include "core/garment/cloth_selection.h"
#include "core/garment/garment_parts.h"
#include "core/garment/layer_order.h"
#include "core/garment/proxy_mesh.h"
#include "core/garment/rest_contacts.h"
#include "core/scene/bones.h"
#include "core/scene/levels.h"
#include "core/skin/bind_shape.h"

namespace clothbake {
namespace {

/// Metres. A thicker garment's inner layer may sink into the body, as it was often modelled to.
constexpr float kDeepestInnerLayer = 0.01F;

/// A denser render mesh is wrapped from its skinned shape alone, which takes half the time.
constexpr std::size_t kMostHeldPoints = 100'000;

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

/// Tightens the proxy mesh's limits, because a wrapped point above the surface swings further than
/// the particles under it. Returns how many metres the render mesh reaches behind the proxy mesh.
float make_room_for(std::span<const SurfacePoint> barycentrics, const SimMesh& drawn,
                    std::span<const Triangle> triangles, SimMesh& proxy_mesh) {
  const std::vector<Vec3> normals = point_normals(proxy_mesh.surface.points, triangles);
  std::vector<float> heights(proxy_mesh.limits.size(), 0.0F);
  std::vector<float> depths;
  for (std::size_t i = 0; i < barycentrics.size(); ++i) {
    const SurfacePoint& barycentric = barycentrics[i];
    for (const Index corner : barycentric.corners) {
      heights[corner] = std::max(heights[corner], barycentric.distance);
    }
    depths.push_back(
        glm::dot(value_at(barycentric, proxy_mesh.surface.points) - drawn.surface.points[i],
                 value_at(barycentric, normals)));
  }
  for (std::size_t i = 0; i < heights.size(); ++i) {
    for (float* axis : {&proxy_mesh.limits[i].along, &proxy_mesh.limits[i].across}) {
      *axis = std::max(*axis - 2 * heights[i], *axis / 2);
    }
  }
  return std::clamp(quantile(depths, 0.75), 0.0F, kDeepestInnerLayer);
}

/// Returns, for each particle of `proxy_mesh`, a render vertex near it.
std::vector<Index> nearest_vertices(const SimMesh& drawn,
                                    std::span<const SurfacePoint> barycentrics,
                                    const SimMesh& proxy_mesh) {
  std::vector<std::pair<float, Index>> nearest(proxy_mesh.limits.size(), {kInfinity, kNoIndex});
  for (const auto& [vertex, point] : drawn.bindings) {
    for (const Index corner : barycentrics[point].corners) {
      const float square =
          squared_length(drawn.surface.points[point] - proxy_mesh.surface.points[corner]);
      nearest[corner] = std::min(nearest[corner], {square, vertex});
    }
  }
  // A finer proxy mesh has particles that no render vertex is bound to. They take a neighbour's.
  for (bool has_spread = true; std::exchange(has_spread, false);) {
    for (const auto& [a, b, c] : proxy_mesh.surface.triangles) {
      const Index known = std::min({nearest[a], nearest[b], nearest[c]}).second;
      for (const Index corner : {a, b, c}) {
        if (known == kNoIndex || nearest[corner].second != kNoIndex) continue;
        nearest[corner].second = known;
        has_spread = true;
      }
    }
  }
  std::vector<Index> vertices(nearest.size());
  std::ranges::transform(nearest, vertices.begin(), [&](const auto& each) {
    return each.second == kNoIndex ? drawn.bindings.front().vertex : each.second;
  });
  return vertices;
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

RenderBinding bind_to_cloth(const ClothSelection& selection) {
  const auto& [settings, welded, drawn] = selection;
  RenderBinding result{welded.node, drawn.bindings, TangentFrames(welded, drawn)};
  for (const auto& [vertex, particle] : drawn.bindings) {
    if (!is_pinned(drawn.limits[particle])) result.free_vertices.push_back(vertex);
  }
  return result;
}

/// Gives a joined part the whole sheet's normals, so that both sides of a seam have one backstop.
void take_normals(const SimMesh& sheet, std::span<const SurfacePoint> barycentrics, SimMesh& part) {
  for (std::size_t i = 0; i < barycentrics.size(); ++i) {
    Vec3& normal = part.mesh.shape.normals[i];
    normal = unit_or(value_at(barycentrics[i], sheet.mesh.shape.normals), normal);
  }
}

/// The drawn meshes of one garment.
struct GarmentMeshes {
  std::vector<ClothSelection*> simulated;  ///< One, or several that are joined.
  std::vector<ClothSelection*> levels;     ///< Their coarser LODs.
  std::vector<ClothSelection*> trims;
};

Garment make_garment(const BuildContext& build, const GarmentMeshes& meshes) {
  std::vector<ClothSelection*> levels = meshes.simulated;
  levels.insert(levels.end(), meshes.levels.begin(), meshes.levels.end());
  ClothSettings& cloth = levels.front()->settings;
  const WeldedMesh& welded = levels.front()->welded;
  SimMesh& drawn = levels.front()->drawn;
  const Scene& scene = build.context.scene;
  std::optional<SimMesh> proxy_mesh;
  if (meshes.simulated.size() == 1) {
    proxy_mesh = make_proxy_mesh(welded, cloth, drawn);
  } else {
    SimMesh whole = joined(meshes.simulated);
    proxy_mesh = make_proxy_mesh(welded, cloth, whole).value_or(whole);
    take_layers(drawn, body_axis(welded), cloth);
  }
  const SimMesh& sheet = proxy_mesh ? *proxy_mesh : drawn;
  std::vector<Triangle> triangles = facing_triangles(sheet);
  std::vector<RenderBinding> render_bindings;
  std::vector<Index> vertices(sheet.limits.size(), kNoIndex);
  for (const auto& [vertex, particle] : sheet.bindings) {
    vertices[particle] = std::min(vertices[particle], vertex);
  }
  for (ClothSelection* level : levels) {
    if (level != levels.front()) take_layers(level->drawn, body_axis(welded), cloth);
    const Index node = level->welded.node;
    RenderBinding& render_binding = render_bindings.emplace_back(bind_to_cloth(*level));
    if (&level->drawn == &sheet) continue;
    const std::vector<SurfacePoint> barycentrics =
        nearest_points(sheet.surface.points, triangles, level->drawn.surface.points);
    if (meshes.simulated.size() > 1 && std::ranges::count(meshes.simulated, level) > 0) {
      take_normals(sheet, barycentrics, level->drawn);
    }
    render_binding.wrap_deformer.emplace(build.rigged, node, level->drawn, barycentrics);
    if (level != levels.front() || !proxy_mesh) continue;
    if (cloth.proxy.empty() && barycentrics.size() <= kMostHeldPoints) {
      render_binding.wrap_deformer->hold_bind_places({sheet.surface.points, triangles},
                                                     drawn.surface.points);
    }
    cloth.contact_material.thickness += make_room_for(barycentrics, drawn, triangles, *proxy_mesh);
    vertices = nearest_vertices(drawn, barycentrics, *proxy_mesh);
  }
  for (const ClothSelection* trim : meshes.trims) {
    const std::vector<SurfacePoint> barycentrics =
        nearest_points(sheet.surface.points, triangles, trim->drawn.surface.points);
    render_bindings.emplace_back(bind_to_cloth(*trim))
        .wrap_deformer.emplace(build.rigged, trim->welded.node, trim->drawn, barycentrics)
        .hold_bind_places({sheet.surface.points, triangles}, trim->drawn.surface.points);
  }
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
  return {.settings = cloth,
          .node = welded.node,
          .root = root,
          .skinner = Skinner(build.rigged, welded.node, sheet.mesh),
          .fabric = make_fabric(sheet.surface, sheet.limits, cloth.fabric, sheet.vertex_material),
          .triangles = std::move(triangles),
          .limits = to_limit_blocks(sheet.limits),
          .vertices = std::move(vertices),
          .main_entry = heaviest_entry(sheet.mesh, palette_nodes(build.rigged, welded.node).size()),
          .centre = (DVec3(bounds.min) + DVec3(bounds.max)) / 2.0,
          .from_bind = glm::inverse(to_bind),
          .render_bindings = std::move(render_bindings),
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
