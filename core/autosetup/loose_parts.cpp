#include "core/autosetup/loose_parts.h"

#include <memory>

#include "core/autosetup/cross_sections.h"
#include "core/autosetup/held_points.h"
#include "core/autosetup/loose_patch.h"
#include "core/autosetup/spring_hints.h"
#include "core/geometry/adjacency.h"
#include "core/geometry/ray.h"
#include "core/geometry/surface_distance.h"
#include "core/maps/transfer.h"
#include "core/maps/welded_mesh.h"
#include "core/scene/levels.h"

namespace clothbake {
namespace {

constexpr float kFarthestLayer = 0.06F;  ///< As a share of the character's height.
constexpr float kLeastLayered = 0.5F;    ///< The share of its rays that must meet other cloth.
constexpr std::size_t kRaysForLayers = 200;

/// The analysis of one character.
class LooseFinder {
 public:
  LooseFinder(const Scene& scene, const CharacterSurface& character, double metres_per_unit)
      : character_(character),
        points_(character.surface.points),
        tree_(points_, character.surface.triangles),
        body_(find_landmarks(scene, character, metres_per_unit)) {
    const Index node = character.node_at.front();
    const Vec3 axis = body_ ? body_->spine.joints.front()
                            : body_axis({scene, node, metres_per_unit, {}, {}, {}, {}});
    HeldPoints held =
        find_held_points(character, body_, axis, skin_carrying(scene, node) == kNoIndex);
    trims_ = std::move(held.trims);
    is_sprung_ = hanging_spring_bones(scene);
    free_sprung_points(held.is_held);
    from_pins_ = surface_distances(character.surface, held.is_held);
    std::ranges::replace(from_pins_.distance, kInfinity, 0.0F);
    measure_patches();
    if (body_) judge_patches();
    hold_the_rest();
  }

  [[nodiscard]] LooseParts parts_of(Index node) const {
    LooseParts parts{.body_height = body_ ? body_->height : 0};
    const LoosePatch* largest = nullptr;
    for (const Index point : character_.points_of_node.at(node)) {
      float& hair = parts.hair.emplace_back(0);
      if (parts.distances.emplace_back(from_pins_.distance[point]) == 0) continue;
      if (const auto trim = trims_.find(point); trim != trims_.end()) {
        const Index carrier = character_.node_at[trim->second.corners[0]];
        if (carrier != node) parts.carrier = carrier;
        const auto under = patches_.find(patch_at_[heaviest_corner(trim->second)]);
        if (under != patches_.end() && is_hair(under->second)) hair = 1;
        continue;
      }
      if (character_.node_at[point] != node) parts.sewn_to.insert(character_.node_at[point]);
      const LoosePatch& patch = patches_.at(patch_at_[point]);
      if (is_hair(patch)) hair = 1;
      if (largest == nullptr || patch.area > largest->area) largest = &patch;
    }
    if (largest == nullptr) return parts;
    parts.carrier = kNoIndex;
    parts.is_sure = largest->is_sure;
    parts.surrounds_body = surrounds(*largest);
    if (!body_ || is_hair(*largest)) return parts;
    parts.below_hips = std::max(body_->hips - largest->lowest, 0.0F);
    find_layers(node, parts);
    return parts;
  }

 private:
  [[nodiscard]] bool is_free(Index point) const { return from_pins_.distance[point] > 0; }

  [[nodiscard]] bool is_on_spring(Index point) const {
    return character_.bone_at[point] != kNoIndex && is_sprung_[character_.bone_at[point]];
  }

  /// Frees what springs swing, in each piece that is still held elsewhere.
  void free_sprung_points(std::vector<bool>& is_held) const {
    std::vector<bool> stays_held(points_.size(), false);
    for (Index point = 0; point < points_.size(); ++point) {
      if (is_held[point] && !is_on_spring(point)) stays_held[character_.piece_at[point]] = true;
    }
    for (Index point = 0; point < points_.size(); ++point) {
      if (is_on_spring(point) && stays_held[character_.piece_at[point]] &&
          !trims_.contains(point)) {
        is_held[point] = false;
      }
    }
  }

  /// Looks from a sample of the node's loose points towards the spine and away from it.
  void find_layers(Index node, LooseParts& parts) const {
    const auto is_cloth = [&](Index point) { return is_free(point) && !trims_.contains(point); };
    std::vector<Index> own = character_.points_of_node.at(node);
    std::erase_if(own, std::not_fn(is_cloth));
    std::map<Index, float> covered_by;
    float layered = 0.0F;
    float samples = 0.0F;
    for (std::size_t i = 0; i < own.size(); i += own.size() / kRaysForLayers + 1, ++samples) {
      const Vec3& place = points_[own[i]];
      const Vec3 outward = unit_or(place - centre_beside(body_->spine, place), Vec3(0));
      std::set<Index> met;
      const auto meets_layer = [&](const Vec3& way) {
        met.clear();
        first_hit_within({place, way}, kFarthestLayer * body_->height, tree_, points_,
                         [&](const Triangle& each) {
                           if (is_cloth(each[0]) && patch_at_[each[0]] != patch_at_[own[i]]) {
                             met.insert(character_.node_at[each[0]]);
                           }
                           return false;
                         });
        return !met.empty();
      };
      const bool is_over = meets_layer(-outward);
      if (meets_layer(outward) || is_over) ++layered;
      for (const Index other : met) ++covered_by[other];
    }
    parts.is_layered = layered > kLeastLayered * samples;
    for (const auto& [other, count] : covered_by) {
      if (other != node && count > kLeastLayered * samples) parts.outer_layers.insert(other);
    }
  }

  void measure_patches() {
    const std::vector<Edge> edges = find_edges(character_.surface);
    std::vector<Triangle> links;
    for (const auto& [a, b, left, right] : edges) {
      if (is_free(a) && is_free(b)) links.push_back({a, b, b});
    }
    patch_at_ = connected_pieces(points_.size(), links);
    for (Index point = 0; point < points_.size(); ++point) {
      if (!is_free(point)) continue;
      LoosePatch& patch = patches_[patch_at_[point]];
      patch.length = std::max(patch.length, from_pins_.distance[point]);
      patch.area += character_.area_at[point];
    }
    if (!body_) return;
    measure_outlines(edges);
    for (Index point = 0; point < points_.size(); ++point) {
      if (is_free(point)) add_to_patch(point);
    }
  }

  void measure_outlines(std::span<const Edge> edges) {
    const CrossSections around(character_, {}, body_->spine, body_->height);
    for (const auto& [a, b, left, right] : edges) {
      if (!is_free(a) && !is_free(b)) continue;
      LoosePatch& patch = patches_[patch_at_[is_free(a) ? a : b]];
      if (right == kNoIndex) patch.hem += glm::distance(points_[a], points_[b]);
      for (const float share : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        const Vec3 place = glm::mix(points_[a], points_[b], share);
        patch.sides.set(around.ray_along(place - centre_beside(body_->spine, place)));
      }
    }
  }

  /// Adds where on the body a free point is, and how it hangs.
  void add_to_patch(Index point) {
    LoosePatch& patch = patches_[patch_at_[point]];
    const float own = character_.area_at[point];
    const Vec3& pin = points_[from_pins_.source[point]];
    const BodyRegion region = body_->region_at[point];
    if (region == BodyRegion::kHead || pin.y > body_->head) patch.hair_area += own;
    if (is_of_arm(region)) patch.sleeve_area += own;
    if (is_on_spring(point)) patch.sprung_area += own;
    patch.lowest = std::min(patch.lowest, points_[point].y);
    patch.highest = std::max(patch.highest, points_[point].y);
    patch.reach = std::max(
        patch.reach, glm::distance(points_[point], centre_beside(body_->spine, points_[point])));
    if (2 * from_pins_.distance[point] < patch.length) return;
    const Vec3 path = points_[point] - pin;
    float drop = -path.y;
    // An arm may be modelled sticking out, but it is carried hanging down.
    if (is_of_arm(region)) drop = std::max(drop, glm::dot(path, arm_beside(*body_, pin).direction));
    patch.drop += own * drop;
    patch.run += own * from_pins_.distance[point];
  }

  void judge_patches() {
    std::map<Index, float> node_areas;
    std::map<Index, float> piece_areas;
    std::set<Index> reaching_elbows;
    for (Index point = 0; point < points_.size(); ++point) {
      node_areas[character_.node_at[point]] += character_.area_at[point];
      piece_areas[character_.piece_at[point]] += character_.area_at[point];
      if (body_->region_at[point] != BodyRegion::kHand &&
          !is_beyond_elbow(*body_, points_[point])) {
        reaching_elbows.insert(character_.piece_at[point]);
      }
    }
    for (auto& [first, patch] : patches_) {
      patch.node_area = node_areas[character_.node_at[first]];
      patch.piece_area = piece_areas[character_.piece_at[first]];
      patch.piece_reaches_elbow = reaching_elbows.contains(character_.piece_at[first]);
      judge_patch(*body_, patch);
    }
  }

  /// Holds the patches that were not kept, and gives each trim the distance of what carries it.
  void hold_the_rest() {
    std::vector<float>& distances = from_pins_.distance;
    for (Index point = 0; point < points_.size(); ++point) {
      if (is_free(point) && !patches_[patch_at_[point]].is_kept) distances[point] = 0;
    }
    // A trim may lie on another trim, which is at least three times as large.
    for (int depth = 0; depth < 3; ++depth) {
      for (const auto& [point, carrier] : trims_) distances[point] = value_at(carrier, distances);
    }
  }

  const CharacterSurface& character_;
  const std::vector<Vec3>& points_;
  TriangleTree tree_;
  std::optional<BodyLandmarks> body_;
  std::map<Index, SurfacePoint> trims_;
  std::vector<bool> is_sprung_;  ///< For each node.
  SurfaceDistances from_pins_;
  std::vector<Index> patch_at_;  ///< For each point, the lowest point of its patch.
  std::map<Index, LoosePatch> patches_;
};

}  // namespace

std::map<Index, LooseParts> find_loose_parts(const Scene& scene, double metres_per_unit) {
  std::map<Index, LooseParts> parts;
  for (const std::vector<Index>& nodes : find_characters(scene)) {
    const CharacterSurface character = make_character_surface(scene, nodes, metres_per_unit);
    for (const Index node : nodes) {
      parts[node].distances.resize(vertex_count(mesh_of(scene, node)));
      parts[node].hair = parts[node].distances;
    }
    if (character.surface.triangles.empty()) continue;
    const LooseFinder finder(scene, character, metres_per_unit);
    for (const Index node : nodes) parts[node] = finder.parts_of(node);
    for (const Index node : nodes) {
      for (const Index other : parts[node].sewn_to) parts[other].sewn_to.insert(node);
    }
  }
  return parts;
}

LooseSource loose_source(std::vector<float> LooseParts::*values) {
  using Analyses = std::map<std::pair<const Scene*, double>, std::map<Index, LooseParts>>;
  return {[values, analyses = std::make_shared<Analyses>()](const Scene& scene, Index node,
                                                            double units) {
    std::map<Index, LooseParts>& parts = (*analyses)[{&scene, units}];
    if (parts.empty()) parts = find_loose_parts(scene, units);
    const Index finest = levels_of(scene, node).front();
    if (!parts.contains(finest)) return WeightMap(vertex_count(mesh_of(scene, node)), 0.0F);
    if (finest == node) return parts[node].*values;
    Warnings unheard;
    return transfer(parts[finest].*values, correspond({&scene, finest}, {&scene, node}, unheard));
  }};
}

}  // namespace clothbake
