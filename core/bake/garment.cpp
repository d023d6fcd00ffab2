#include "core/bake/garment.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "core/bake/cutting.h"
#include "core/bake/layering.h"
#include "core/bake/lining.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/statistics.h"
#include "core/scene/levels.h"
#include "core/skin/bind_shape.h"

namespace clothbake {
namespace {

/// Metres. A thicker garment's inner layer may sink into the body, as it was often modelled to.
constexpr float kDeepestLining = 0.01F;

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

/// The cutting on the finest level that is the same garment as this one; itself if there is none.
const Cutting& leader_of(const Cutting& cutting, std::span<const Cutting> cuttings) {
  const Bounds own = bounds_of(cutting.drawn.surface.points);
  for (const Index level : levels_of(cutting.canvas.scene, cutting.canvas.node)) {
    if (level == cutting.canvas.node) break;
    const Cutting* best = nullptr;
    float least = diagonal(own);
    for (const Cutting& other : cuttings) {
      if (other.canvas.node != level) continue;
      const Bounds theirs = bounds_of(other.drawn.surface.points);
      const float gap = glm::distance(own.min, theirs.min) + glm::distance(own.max, theirs.max);
      if (gap < least) best = &other;
      least = std::min(least, gap);
    }
    if (best != nullptr) return leader_of(*best, cuttings);
  }
  return cutting;
}

/// A point that rides at a height swings further than the particles under it, so they get less
/// room. Returns the metres by which the drawn garment reaches behind them.
float make_room_for(std::span<const SurfacePoint> seats, const Sheet& drawn,
                    std::span<const Triangle> triangles, Sheet& lining) {
  const std::vector<Vec3> normals = point_normals(lining.surface.points, triangles);
  std::vector<float> heights(lining.limits.size(), 0.0F);
  std::vector<float> depths;
  for (std::size_t i = 0; i < seats.size(); ++i) {
    const SurfacePoint& seat = seats[i];
    for (const Index corner : seat.corners) {
      heights[corner] = std::max(heights[corner], seat.distance);
    }
    depths.push_back(glm::dot(value_at(seat, lining.surface.points) - drawn.surface.points[i],
                              value_at(seat, normals)));
  }
  for (std::size_t i = 0; i < heights.size(); ++i) {
    for (float* axis : {&lining.limits[i].along, &lining.limits[i].across}) {
      *axis = std::max(*axis - 2 * heights[i], *axis / 2);
    }
  }
  return std::clamp(quantile(depths, 0.75), 0.0F, kDeepestLining);
}

/// For each particle of `lining`, a drawn vertex near it.
std::vector<Index> nearest_vertices(const Sheet& drawn, std::span<const SurfacePoint> seats,
                                    const Sheet& lining) {
  std::vector<std::pair<float, Index>> nearest(lining.limits.size(), {kInfinity, kNoIndex});
  for (const auto& [vertex, point] : drawn.bindings) {
    for (const Index corner : seats[point].corners) {
      const float square =
          squared_length(drawn.surface.points[point] - lining.surface.points[corner]);
      nearest[corner] = std::min(nearest[corner], {square, vertex});
    }
  }
  // A finer sheet has particles that nothing rides on.
  for (bool has_spread = true; std::exchange(has_spread, false);) {
    for (const auto& [a, b, c] : lining.surface.triangles) {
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
struct Workshop {
  const MapContext& context;
  const Scene& rigged;
  std::vector<ColliderSettings> colliders;
  std::vector<BodyPart> body;
  bool has_layers = false;
};

Workshop set_up_workshop(const MapContext& context, const Scene& rigged,
                         const BakeSettings& settings, std::span<const Cutting> cuttings) {
  Workshop shop{context, rigged, settings.colliders};
  const auto any_is = [&](Collide kind) {
    return std::ranges::any_of(cuttings,
                               [&](const Cutting& each) { return each.settings.collide == kind; });
  };
  const bool fits = any_is(Collide::kCapsules) &&
                    std::ranges::none_of(settings.colliders, &ColliderSettings::is_fitted);
  shop.has_layers =
      cuttings.size() > 1 && std::ranges::any_of(cuttings, meets_others, &Cutting::settings);
  if (!fits && !any_is(Collide::kBody)) return shop;
  Worn worn;
  for (const Index node : rigged.mesh_nodes) {
    worn[node].resize(vertex_count(mesh_of(rigged, node)), is_proxy(rigged, settings.cloths, node));
  }
  for (const Cutting& cutting : cuttings) {
    for (const Binding& binding : cutting.drawn.bindings) {
      worn[cutting.canvas.node][binding.vertex] = true;
    }
  }
  shop.body = find_body(rigged, worn, context.metres_per_unit);
  if (shop.body.empty() && shop.colliders.empty()) {
    context.warnings.note(
        "the character has no mesh but its cloth, and so no body to collide with; a [[collider]] "
        "can stand in for one");
  }
  if (fits) {
    std::ranges::move(fit_capsules(rigged, shop.body, context.metres_per_unit),
                      std::back_inserter(shop.colliders));
  }
  return shop;
}

/// The first of `levels` is simulated, and all show the result.
Garment make_garment(const Workshop& shop, std::span<Cutting* const> levels) {
  ClothSettings& cloth = levels.front()->settings;
  const Canvas& canvas = levels.front()->canvas;
  Sheet& drawn = levels.front()->drawn;
  const Scene& scene = shop.context.scene;
  std::optional<Sheet> lining = make_lining(canvas, cloth, drawn);
  const Sheet& sheet = lining ? *lining : drawn;
  std::vector<Triangle> triangles = facing_triangles(sheet);
  std::vector<Wearer> wearers;
  std::vector<Index> vertices(sheet.limits.size(), kNoIndex);
  for (const auto& [vertex, particle] : sheet.bindings) {
    vertices[particle] = std::min(vertices[particle], vertex);
  }
  for (Cutting* level : levels) {
    if (level != levels.front()) take_outer_layer(level->drawn, body_axis(canvas));
    const Index node = level->canvas.node;
    Wearer& wearer = wearers.emplace_back(
        Wearer{node, level->drawn.bindings, Shading(level->canvas, level->drawn)});
    if (&level->drawn == &sheet) continue;
    const std::vector<SurfacePoint> seats =
        nearest_points(sheet.surface.points, triangles, level->drawn.surface.points);
    wearer.ride.emplace(shop.rigged, node, level->drawn, seats);
    if (level != levels.front() || !lining) continue;
    cloth.touch.thickness += make_room_for(seats, drawn, triangles, *lining);
    vertices = nearest_vertices(drawn, seats, *lining);
  }
  warn_of_small_spheres(sheet, cloth, shop.context.warnings);

  Harness harness(shop.rigged, cloth, shop.colliders, shop.body, canvas.metres_per_unit);
  cloth.fabric.collides = !harness.is_empty() || shop.has_layers;
  const Index root = cloth.root.empty() ? default_root(scene, canvas.node)
                                        : within(cloth.place + ": root",
                                                 [&] { return find_node(scene, cloth.root); });
  const Bounds bounds = bounds_of(sheet.mesh.shape.positions);
  return {.settings = cloth,
          .node = canvas.node,
          .root = root,
          .skinner = Skinner(shop.rigged, canvas.node, sheet.mesh),
          .fabric = make_fabric(sheet.surface, sheet.limits, cloth.fabric, sheet.weave),
          .triangles = std::move(triangles),
          .limits = to_limit_blocks(sheet.limits),
          .vertices = std::move(vertices),
          .main_entry = heaviest_entry(sheet.mesh, palette_nodes(shop.rigged, canvas.node).size()),
          .centre = (DVec3(bounds.min) + DVec3(bounds.max)) / 2.0,
          .from_bind = glm::inverse(uniform_scale(canvas.metres_per_unit) *
                                    bind_placement(scene, canvas.node)),
          .wearers = std::move(wearers),
          .harness = std::move(harness)};
}

void check_collider_names(std::span<const ColliderSettings> colliders,
                          std::span<const Cutting> cuttings) {
  std::vector<std::string> names;
  for (const Cutting& cutting : cuttings) names.push_back(cutting.settings.name);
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
  std::vector<Cutting> cuttings = cut_out(context, rigged, refinements, settings.cloths);
  if (cuttings.empty()) return {};
  check_collider_names(settings.colliders, cuttings);
  const Workshop shop = set_up_workshop(context, rigged, settings, cuttings);
  std::vector<Garment> garments;
  for (Cutting& leader : cuttings) {
    if (&leader_of(leader, cuttings) != &leader) continue;
    std::vector<Cutting*> levels{&leader};
    for (Cutting& other : cuttings) {
      if (&other != &leader && &leader_of(other, cuttings) == &leader) levels.push_back(&other);
    }
    garments.push_back(make_garment(shop, levels));
  }
  if (!shop.has_layers) return garments;
  return layered(std::move(garments), body_axis(cuttings.front().canvas));
}

}  // namespace clothbake
