#include "core/garment/body_colliders.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/garment/limb_morphs.h"
#include "core/geometry/nearest.h"
#include "core/maps/welded_mesh.h"
#include "core/scene/bones.h"
#include "core/scene/levels.h"
#include "core/scene/tree.h"
#include "core/skin/bind_shape.h"
#include "core/skin/palette.h"

namespace clothbake {
namespace {

constexpr float kSampledPoints = 40'000;
constexpr std::size_t kFewestPoints = 12;

/// A bone with fewer sample points than this, such as a finger's, gives them to its parent.
constexpr std::size_t kSmallestLimb = 300;

/// Metres. A thinner capsule would slip between the cloth's collision samples.
constexpr float kThinnestProp = 0.03F;
constexpr std::size_t kMostPropsOnBone = 32;

/// The most points with which a capsule follows its limb's morph targets.
constexpr std::size_t kMostMorphedPoints = 300;

struct SkinSample {
  const BodyPart* part;
  SurfacePoint place;
};

std::vector<Vec3> positions_of(std::span<const SkinSample> samples) {
  std::vector<Vec3> points(samples.size());
  std::ranges::transform(samples, points.begin(), [](const SkinSample& each) {
    return value_at(each.place, each.part->surface.points);
  });
  return points;
}

/// Returns how morph targets move the limb that `samples` lie on, or null if none does.
std::shared_ptr<const LimbMorphs> limb_morphs(const Scene& scene,
                                              std::span<const SkinSample> samples,
                                              const std::map<Index, Turn>& to_bind) {
  std::vector<SkinSample> few;
  for (std::size_t i = 0; i < samples.size(); i += samples.size() / kMostMorphedPoints + 1) {
    few.push_back(samples[i]);
  }
  std::map<std::pair<Index, std::size_t>, std::vector<Vec3>> moves;
  for (std::size_t i = 0; i < few.size(); ++i) {
    auto [part, place] = few[i];
    for (Index& corner : place.corners) corner = part->vertices[corner];
    const std::vector<Shape>& targets = mesh_of(scene, part->node).morph_targets;
    for (std::size_t target = 0; target < targets.size(); ++target) {
      if (targets[target].positions.empty()) continue;
      const Vec3 move = to_bind.at(part->node) * value_at(place, targets[target].positions);
      if (move == Vec3(0)) continue;
      moves.try_emplace({part->node, target}, few.size(), Vec3(0)).first->second[i] = move;
    }
  }
  if (moves.empty()) return nullptr;
  LimbMorphs limb{.points = positions_of(few), .axes = limb_axes(positions_of(samples))};
  for (auto& [key, own] : moves) limb.targets.push_back({key.first, key.second, std::move(own)});
  for (std::size_t part = 0; part < limb.axes.parts; ++part) {
    limb.unmorphed.push_back(enclose_along(limb.points, limb.axes, part));
  }
  return std::make_shared<LimbMorphs>(std::move(limb));
}

/// Returns the bone with the largest skin weight at a point on the surface.
Index main_bone(const Scene& scene, const BodyPart& part, std::span<const Index> bones,
                const SurfacePoint& place) {
  std::map<Index, float> weights;
  for (int i = 0; i < 3; ++i) {
    for_each_influence(
        mesh_of(scene, part.node), bones.size(),
        part.vertices[place.corners[static_cast<std::size_t>(i)]],
        [&](Index entry, float weight) { weights[bones[entry]] += weight * place.weights[i]; });
  }
  return std::ranges::max_element(weights, {}, [](const auto& each) { return each.second; })->first;
}

/// Returns points spread evenly over the parts, however coarse their triangles, grouped by bone.
std::vector<std::vector<SkinSample>> sample_by_bone(const Scene& scene,
                                                    std::span<const BodyPart* const> parts,
                                                    float count) {
  float total = 0.0F;
  for (const BodyPart* part : parts) {
    for (const Triangle& triangle : part->surface.triangles) {
      total += area(part->surface.points, triangle);
    }
  }
  std::vector<std::vector<SkinSample>> samples(scene.nodes.size());
  double owed = 0.0;
  glm::dvec2 spot(0.5);
  for (const BodyPart* part : parts) {
    const std::vector<Index> bones = palette_nodes(scene, part->node);
    for (const Triangle& triangle : part->surface.triangles) {
      for (owed += area(part->surface.points, triangle) / total * count; owed >= 1; --owed) {
        // Steps by the plastic number's reciprocals fill a square evenly; its far half is folded
        // back.
        spot = glm::fract(spot + glm::dvec2(0.7548776662466927, 0.5698402909980532));
        const glm::vec2 inside = spot.x + spot.y > 1 ? 1.0 - spot : spot;
        const SurfacePoint place{triangle, {inside, 1 - inside.x - inside.y}};
        samples[main_bone(scene, *part, bones, place)].push_back({part, place});
      }
    }
  }
  return samples;
}

/// Returns the rigid meshes that a bone carries, but for those that overlap another on the same
/// bone. Those are alternatives, such as spare weapons, of which a game shows only one.
std::vector<const BodyPart*> carried_props(const Scene& scene, std::span<const BodyPart> body,
                                           std::span<const BodyPart* const> wearer) {
  const std::set<const BodyPart*> is_wearer(wearer.begin(), wearer.end());
  std::map<Index, std::vector<std::pair<const BodyPart*, Bounds>>> props_of_parent;
  for (const BodyPart& part : body) {
    if (is_wearer.contains(&part) || skin_carrying(scene, part.node) == kNoIndex) continue;
    props_of_parent[real_parent(scene, part.node)].emplace_back(&part,
                                                                bounds_of(part.surface.points));
  }
  std::vector<const BodyPart*> props;
  for (const auto& [parent, siblings] : props_of_parent) {
    if (siblings.size() > kMostPropsOnBone) continue;
    for (const auto& own : siblings) {
      const auto overlaps = [&](const auto& other) { return overlap(own.second, other.second); };
      if (std::ranges::count_if(siblings, overlaps) == 1) props.push_back(own.first);
    }
  }
  return props;
}

/// Gives each character as many samples as it would have in a file of its own.
std::vector<std::vector<SkinSample>> sample_each_character(const Scene& scene,
                                                           std::span<const BodyPart* const> parts) {
  const std::vector<Index> rig_of = rig_labels(scene);
  std::map<Index, std::vector<const BodyPart*>> parts_of_rig;
  for (const BodyPart* part : parts) parts_of_rig[rig_of[part->node]].push_back(part);
  std::vector<std::vector<SkinSample>> samples(scene.nodes.size());
  for (const auto& [rig, own] : parts_of_rig) {
    std::vector<std::vector<SkinSample>> added = sample_by_bone(scene, own, kSampledPoints);
    for (std::size_t node = 0; node < added.size(); ++node) {
      std::ranges::move(added[node], std::back_inserter(samples[node]));
    }
  }
  return samples;
}

/// Returns none for a prop that is mostly inside the `limbs`, or too small to stop cloth.
std::vector<Capsule> enclose_prop(const Scene& scene, const BodyPart& prop,
                                  std::span<const CapsuleField> limbs) {
  if (diagonal(bounds_of(prop.surface.points)) < 4 * kThinnestProp) return {};
  const std::vector<Vec3> samples =
      positions_of(sample_by_bone(scene, std::array{&prop}, 2000)[prop.node]);
  const auto inside = std::ranges::count_if(samples, [&](const Vec3& point) {
    return std::ranges::any_of(
        limbs, [&](const CapsuleField& limb) { return limb.gap(point).distance < 0; });
  });
  if (2 * inside >= std::ssize(samples)) return {};
  std::vector<Capsule> capsules = enclose_in_capsules(samples);
  for (Capsule& each : capsules) {
    each.from_radius = std::max(each.from_radius, kThinnestProp);
    each.to_radius = std::max(each.to_radius, kThinnestProp);
  }
  return capsules;
}

}  // namespace

std::vector<BodyPart> find_body(const Scene& scene, const ClothVertices& cloth_vertices,
                                double metres_per_unit) {
  std::vector<BodyPart> body;
  for (const Index node : finest_levels(scene, scene.mesh_nodes)) {
    std::vector<Triangle> triangles = mesh_of(scene, node).triangles;
    if (const auto own = cloth_vertices.find(node); own != cloth_vertices.end()) {
      std::erase_if(triangles, [&](const Triangle& each) {
        return std::ranges::all_of(each, [&](Index vertex) { return own->second[vertex]; });
      });
    }
    if (triangles.empty()) continue;
    const WeldedMesh welded = make_welded_mesh(scene, node, {}, metres_per_unit);
    BodyPart part{node, {{}, welded_triangles(triangles, welded.weld.point_of)}};
    for (const Index point : compact(part.surface.triangles)) {
      part.surface.points.push_back(welded.surface.points[point]);
      part.vertices.push_back(welded.weld.first_vertex[point]);
    }
    if (!part.vertices.empty()) body.push_back(std::move(part));
  }
  return body;
}

bool is_scenery(const Scene& scene, Index node) {
  return !scene.skins.empty() && skin_carrying(scene, node) == kNoIndex;
}

std::vector<const BodyPart*> wearer_parts(const Scene& scene, std::span<const BodyPart> body) {
  const auto is_skinned = [&](const BodyPart& part) {
    return scene.nodes[part.node].skin != kNoIndex;
  };
  const bool has_skinned = std::ranges::any_of(body, is_skinned);
  std::vector<const BodyPart*> parts;
  for (const BodyPart& part : body) {
    if (is_scenery(scene, part.node) || (has_skinned && !is_skinned(part))) continue;
    parts.push_back(&part);
  }
  return parts;
}

std::vector<ColliderSettings> fit_capsules(const Scene& scene, std::span<const BodyPart> body,
                                           double metres_per_unit) {
  const std::vector<const BodyPart*> parts = wearer_parts(scene, body);
  std::vector<std::vector<SkinSample>> samples = sample_each_character(scene, parts);
  const std::vector<bool> is_joint = joint_flags(scene);
  for (auto node = scene.parents_first.rbegin(); node != scene.parents_first.rend(); ++node) {
    const Index parent = real_parent(scene, *node);
    const bool is_small = samples[*node].size() < kSmallestLimb;
    if (parent == kNoIndex || scene.skins.empty() ||
        (is_joint[*node] && !(is_small && is_joint[parent]))) {
      continue;
    }
    std::ranges::move(std::exchange(samples[*node], {}), std::back_inserter(samples[parent]));
  }

  const std::vector<Matrix> pose = bind_pose(scene);
  std::vector<ColliderSettings> colliders;
  const auto add = [&](Index node, const Capsule& capsule) -> CapsuleSettings& {
    const Vec3 origin = pose[node][3] * metres_per_unit;
    const auto end = [&](const Vec3& place) {
      return BonePoint{scene.nodes[node].name, {}, place - origin, node};
    };
    colliders.push_back({.shape = CapsuleSettings{{end(capsule.from), end(capsule.to)},
                                                  {capsule.from_radius, capsule.to_radius}},
                         .is_fitted = true});
    return std::get<CapsuleSettings>(colliders.back().shape);
  };
  std::map<Index, Turn> to_bind;
  for (const BodyPart* part : parts) {
    if (mesh_of(scene, part->node).morph_targets.empty()) continue;
    to_bind[part->node] = glm::dmat3(bind_placement(scene, part->node)) * metres_per_unit;
  }
  std::vector<CapsuleField> limbs;
  for (const Index node : scene.parents_first) {
    if (samples[node].size() < kFewestPoints || (!is_joint[node] && !scene.skins.empty())) continue;
    const std::shared_ptr<const LimbMorphs> limb = limb_morphs(scene, samples[node], to_bind);
    std::size_t part = 0;
    for (const Capsule& each : enclose_in_capsules(positions_of(samples[node]))) {
      CapsuleSettings& added = add(node, each);
      added.limb = limb;
      added.part = part++;
      limbs.emplace_back(each);
    }
  }
  for (const BodyPart* prop : carried_props(scene, body, parts)) {
    for (const Capsule& each : enclose_prop(scene, *prop, limbs)) add(prop->node, each);
  }
  return colliders;
}

}  // namespace clothbake
