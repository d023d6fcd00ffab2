#include "core/garment/garment_builder.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/statistics.h"
#include "core/garment/cloth_selection.h"
#include "core/garment/layer_order.h"
#include "core/garment/proxy_mesh.h"
#include "core/scene/levels.h"
#include "core/skin/bind_shape.h"

namespace clothbake {
namespace {

/// Metres. A thicker garment's inner layer may sink into the body, as it was often modelled to.
constexpr float kDeepestInnerLayer = 0.01F;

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
};

BuildContext make_build_context(const MapContext& context, const Scene& rigged,
                                const BakeSettings& settings,
                                std::span<const ClothSelection> selections) {
  BuildContext build{context, rigged, settings.colliders};
  const auto any_is = [&](Collide kind) {
    return std::ranges::any_of(
        selections, [&](const ClothSelection& each) { return each.settings.collide == kind; });
  };
  const bool fits = any_is(Collide::kCapsules) &&
                    std::ranges::none_of(settings.colliders, &ColliderSettings::is_fitted);
  build.has_layers = selections.size() > 1 &&
                     std::ranges::any_of(selections, meets_others, &ClothSelection::settings);
  if (!fits && !any_is(Collide::kBody)) return build;
  ClothVertices cloth_vertices;
  for (const Index node : rigged.mesh_nodes) {
    cloth_vertices[node].resize(vertex_count(mesh_of(rigged, node)),
                                is_proxy(rigged, settings.cloths, node));
  }
  for (const ClothSelection& selection : selections) {
    for (const Binding& binding : selection.drawn.bindings) {
      cloth_vertices[selection.welded.node][binding.vertex] = true;
    }
  }
  build.body = find_body(rigged, cloth_vertices, context.metres_per_unit);
  if (build.body.empty() && build.colliders.empty()) {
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

/// Builds a garment that simulates the first of `levels` and deforms all of them.
Garment make_garment(const BuildContext& build, std::span<ClothSelection* const> levels) {
  ClothSettings& cloth = levels.front()->settings;
  const WeldedMesh& welded = levels.front()->welded;
  SimMesh& drawn = levels.front()->drawn;
  const Scene& scene = build.context.scene;
  std::optional<SimMesh> proxy_mesh = make_proxy_mesh(welded, cloth, drawn);
  const SimMesh& sheet = proxy_mesh ? *proxy_mesh : drawn;
  std::vector<Triangle> triangles = facing_triangles(sheet);
  std::vector<RenderBinding> render_bindings;
  std::vector<Index> vertices(sheet.limits.size(), kNoIndex);
  for (const auto& [vertex, particle] : sheet.bindings) {
    vertices[particle] = std::min(vertices[particle], vertex);
  }
  for (ClothSelection* level : levels) {
    if (level != levels.front()) take_outer_layer(level->drawn, body_axis(welded));
    const Index node = level->welded.node;
    RenderBinding& render_binding = render_bindings.emplace_back(
        RenderBinding{node, level->drawn.bindings, TangentFrames(level->welded, level->drawn)});
    if (&level->drawn == &sheet) continue;
    const std::vector<SurfacePoint> barycentrics =
        nearest_points(sheet.surface.points, triangles, level->drawn.surface.points);
    render_binding.wrap_deformer.emplace(build.rigged, node, level->drawn, barycentrics);
    if (level != levels.front() || !proxy_mesh) continue;
    cloth.contact_material.thickness += make_room_for(barycentrics, drawn, triangles, *proxy_mesh);
    vertices = nearest_vertices(drawn, barycentrics, *proxy_mesh);
  }
  warn_of_small_spheres(sheet, cloth, build.context.warnings);

  ColliderRig collider_rig(build.rigged, cloth, build.colliders, build.body,
                           welded.metres_per_unit);
  cloth.fabric.collides = !collider_rig.is_empty() || build.has_layers;
  const Index root = cloth.root.empty() ? default_root(scene, welded.node)
                                        : within(cloth.place + ": root",
                                                 [&] { return find_node(scene, cloth.root); });
  const Bounds bounds = bounds_of(sheet.mesh.shape.positions);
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
          .from_bind = glm::inverse(uniform_scale(welded.metres_per_unit) *
                                    bind_placement(scene, welded.node)),
          .render_bindings = std::move(render_bindings),
          .collider_rig = std::move(collider_rig)};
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
  const BuildContext build = make_build_context(context, rigged, settings, selections);
  std::vector<Garment> garments;
  for (ClothSelection& leader : selections) {
    if (&leader_of(leader, selections) != &leader) continue;
    std::vector<ClothSelection*> levels{&leader};
    for (ClothSelection& other : selections) {
      if (&other != &leader && &leader_of(other, selections) == &leader) levels.push_back(&other);
    }
    garments.push_back(make_garment(build, levels));
  }
  if (!build.has_layers) return garments;
  return layered(std::move(garments), body_axis(selections.front().welded));
}

}  // namespace clothbake
