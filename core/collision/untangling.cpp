// Crossings that share points make up a contour. The first of these rules that applies says which
// way to undo it:
// 1. Cloth goes to the front of a one-sided collider, and slides off a limb towards its end.
// 2. Layers return to the order that they have in the bind shape.
// 3. A region that the contour cuts off is on the wrong side: Baraff, Witkin and Kass, "Untangling
//    cloth", 2003.
// 4. The contour is made shorter: Volino and Magnenat-Thalmann, "Resolving surface collisions
//    through intersection contour minimization", 2006.
#include "core/collision/untangling.h"

#include <algorithm>
#include <optional>

#include "core/collision/cut_regions.h"

namespace clothbake {
namespace {

/// A contour's sides part at this many times its size each second, within the speeds below.
constexpr float kRecoveryRate = 8.0F;
constexpr float kSlowestRecovery = 0.2F;  ///< m/s.
constexpr float kFastestRecovery = 1.0F;

/// Returns the edges of each cloth's patches that have a point which is, or just was, recovered.
std::vector<std::array<Index, 2>> edges_around(const ContactScene& scene,
                                               std::span<const TangleState> states) {
  std::vector<std::array<Index, 2>> edges;
  for (const PatchState& state : scene.patches) {
    const Index first = scene.bodies[state.body].first_point;
    if (is_collider(scene.bodies[state.body]) ||
        std::ranges::none_of(state.patch->points, [&](Index point) {
          return states[first + point] == TangleState::kRecovered || scene.ages[first + point] > 0;
        })) {
      continue;
    }
    for (const FeatureBlock& block : state.patch->features[kEdges]) {
      for (std::size_t lane = 0; lane < block.count; ++lane) {
        const Index a = first + state.patch->points[block.corners[0][lane]];
        const Index b = first + state.patch->points[block.corners[1][lane]];
        if (scene.inverse_masses[a] + scene.inverse_masses[b] > 0) edges.push_back({a, b});
      }
    }
  }
  return edges;
}

/// Chooses the recoveries for the crossings of one scene.
class Untangler {
 public:
  Untangler(const ContactScene& scene, std::vector<Crossing> crossings)
      : scene_(scene), points_(scene.before), crossings_(std::move(crossings)) {}

  void add_recoveries(Tangles& tangles) {
    std::vector<Triangle> links;
    for (const Crossing& each : crossings_) {
      links.push_back(each.face);
      for (const Triangle& triangle : triangles_at_edge(each)) links.push_back(triangle);
    }
    side_of_ = connected_pieces(points_.size(), links);
    std::map<std::pair<Index, Index>, std::vector<const Crossing*>> contours;
    for (const Crossing& each : crossings_) {
      contours[std::minmax(side_of_[each.ends[0]], side_of_[each.face[0]])].push_back(&each);
    }
    for (const auto& [sides, contour] : contours) recover(contour, tangles);
  }

 private:
  using Contour = std::span<const Crossing* const>;

  [[nodiscard]] const ContactBody& body_of(const Crossing& crossing, std::size_t side) const {
    return scene_.bodies[crossing.bodies[side]];
  }

  [[nodiscard]] std::vector<Triangle> triangles_at_edge(const Crossing& crossing) const {
    const ContactBody& body = body_of(crossing, 0);
    const Edge& edge = body.mesh->edges[edge_index(scene_, crossing)];
    std::vector<Triangle> triangles;
    for (const Index index : {edge.left, edge.right}) {
      if (index == kNoIndex) continue;
      for (Index& corner : triangles.emplace_back(body.mesh->rest.triangles[index])) {
        corner += body.first_point;
      }
    }
    return triangles;
  }

  [[nodiscard]] Vec3 face_normal(const Crossing& crossing) const {
    return unit_or(area_vector(points_, crossing.face), Vec3(0));
  }

  [[nodiscard]] bool is_modelled_in(const Crossing& crossing) const {
    const auto has_any = [&](std::size_t side, std::span<const Index> corners) {
      const ContactBody& body = body_of(crossing, side);
      const std::vector<bool>& flags = body.relations->is_modelled_in;
      return !flags.empty() && std::ranges::any_of(corners, [&](Index point) {
        return flags[point - body.first_point];
      });
    };
    return has_any(0, crossing.ends) && has_any(1, crossing.face);
  }

  /// Returns the gradient of a collider's `distal` along its edge or face.
  [[nodiscard]] Vec3 distal_way(const ContactBody& body, std::span<const Index> corners) const {
    const std::vector<float>& distal = body.relations->distal;
    Vec3 sum(0);
    for (std::size_t i = 0; i < corners.size() && !distal.empty(); ++i) {
      const Index from = corners[i];
      const Index to = corners[(i + 1) % corners.size()];
      const Vec3 edge = points_[to] - points_[from];
      const float rise = distal[to - body.first_point] - distal[from - body.first_point];
      sum += edge * (rise / (squared_length(edge) + 1e-12F));
    }
    return sum * (corners.size() == 2 ? 0.5F : 2.0F / 3);
  }

  /// Returns the way for the edge by rules 1 and 2, at up to unit length, if one of them applies.
  [[nodiscard]] std::optional<Vec3> way_by_sides(const Crossing& crossing) const {
    const ContactBody& edge_body = body_of(crossing, 0);
    const ContactBody& face_body = body_of(crossing, 1);
    const Vec3 at_face = face_normal(crossing) * (face_body.facing < 0 ? -1.0F : 1.0F);
    const Vec3 at_edge =
        unit_or(scene_.normals[crossing.ends[0]] + scene_.normals[crossing.ends[1]], Vec3(0));
    const auto along = [](const Vec3& normal, const Vec3& way) {
      return normal * std::clamp(glm::dot(normal, way), -1.0F, 1.0F);
    };
    if (is_collider(edge_body)) {
      if (at_edge == Vec3(0)) return std::nullopt;
      return -along(at_face, at_edge + distal_way(edge_body, crossing.ends));
    }
    if (is_collider(face_body)) {
      if (scene_.normals[crossing.face[0]] == Vec3(0)) return std::nullopt;
      return along(at_edge, at_face + distal_way(face_body, crossing.face));
    }
    const auto& sides = edge_body.relations->layer_sides;
    const auto side =
        sides.find({edge_body.mesh->piece_of[crossing.ends[0] - edge_body.first_point],
                    face_body.relations->label,
                    face_body.mesh->piece_of[crossing.face[0] - face_body.first_point]});
    if (side == sides.end()) return std::nullopt;
    return at_face * side->second;
  }

  /// Returns the way in which moving the edge shortens the contour fastest.
  [[nodiscard]] Vec3 shortening_way(const Crossing& crossing) const {
    const Vec3 normal = face_normal(crossing);
    const Vec3& start = points_[crossing.ends[0]];
    const Vec3 edge = unit_or(points_[crossing.ends[1]] - start, Vec3(0));
    const float slope = glm::dot(edge, normal);
    Vec3 sum(0);
    for (const Triangle& triangle : triangles_at_edge(crossing)) {
      const Vec3 arm = points_[third_corner(triangle, crossing.ends[0], crossing.ends[1])] - start;
      Vec3 onward = unit_or(glm::cross(normal, area_vector(points_, triangle)), Vec3(0));
      if (glm::dot(onward, arm - edge * glm::dot(arm, edge)) < 0) onward = -onward;
      sum += onward - normal * (glm::dot(edge, onward) /
                                std::copysign(std::max(std::abs(slope), 0.05F), slope));
    }
    return sum;
  }

  /// Returns the way for each edge by rule 3, or nothing if the contour cuts off no free region.
  std::vector<Vec3> ways_by_region(Contour contour) {
    if (!cut_cloths_) cut_cloths_.emplace(scene_, crossings_);
    std::map<Index, std::vector<const Crossing*>> cuts;
    for (const Crossing* each : contour) cuts[side_of_[each->ends[0]]].push_back(each);
    std::optional<CutRegion> smallest;
    Index side = kNoIndex;
    for (const auto& [label, cut] : cuts) {
      const std::optional<CutRegion> region = cut_cloths_->region_beside(cut);
      if (!region || (smallest && smallest->size <= region->size)) continue;
      smallest = region;
      side = label;
    }
    if (!smallest) return {};
    std::vector<Vec3> ways;
    for (const Crossing* each : contour) {
      const float sign = smallest->is_in_front ? -1.0F : 1.0F;
      ways.push_back(side_of_[each->ends[0]] == side ? face_normal(*each) * sign : Vec3(0));
    }
    return ways;
  }

  /// Returns the way for each edge by rule 4. It is the same all along a contour whose two sides
  /// can be told apart.
  [[nodiscard]] std::vector<Vec3> ways_by_length(Contour contour) const {
    const auto sign_of = [&](const Crossing* each) {
      return side_of_[each->ends[0]] < side_of_[each->face[0]] ? 1.0F : -1.0F;
    };
    std::vector<Vec3> ways;
    Vec3 sum(0);
    for (const Crossing* each : contour) {
      sum += ways.emplace_back(shortening_way(*each)) * sign_of(each);
    }
    const bool has_sides = side_of_[contour[0]->ends[0]] != side_of_[contour[0]->face[0]];
    for (std::size_t i = 0; i < ways.size(); ++i) {
      ways[i] = unit_or(has_sides ? sum * sign_of(contour[i]) : ways[i], Vec3(0));
    }
    return ways;
  }

  void recover(Contour contour, Tangles& tangles) {
    Bounds bounds;
    std::size_t modelled = 0;
    for (const Crossing* each : contour) {
      include(bounds, glm::mix(points_[each->ends[0]], points_[each->ends[1]], each->along));
      modelled += is_modelled_in(*each) ? 1 : 0;
    }
    const float speed =
        std::clamp(kRecoveryRate * diagonal(bounds), kSlowestRecovery, kFastestRecovery);
    std::vector<Vec3> unsided;
    for (std::size_t i = 0; i < contour.size(); ++i) {
      const Crossing& each = *contour[i];
      const bool stays = 2 * modelled >= contour.size() || is_modelled_in(each);
      const std::optional<Vec3> known = stays ? Vec3(0) : way_by_sides(each);
      if (!known && unsided.empty()) unsided = ways_by_region(contour);
      if (!known && unsided.empty()) unsided = ways_by_length(contour);
      const Vec3 way = known ? *known : unsided[i];
      add_recovery(scene_,
                   {{each.ends[0], each.ends[1], each.face[0], each.face[1], each.face[2]},
                    {1 - each.along, each.along, -each.weights.x, -each.weights.y, -each.weights.z},
                    unit_or(way, Vec3(0)),
                    speed * glm::length(way)},
                   is_collider(body_of(each, 0)) || is_collider(body_of(each, 1)), tangles);
    }
  }

  const ContactScene& scene_;
  std::span<const Vec3> points_;
  std::vector<Crossing> crossings_;
  /// For each point, a label that it shares with the others along the same side of a contour.
  std::vector<Index> side_of_;
  std::optional<CutCloths> cut_cloths_;  ///< Made when it is first needed.
};

}  // namespace

Tangles untangle(const ContactScene& scene, std::vector<Crossing> crossings) {
  Tangles tangles;
  tangles.is_tangled.resize(scene.rest.size(), false);
  tangles.states.resize(scene.rest.size(), TangleState::kClear);
  tangles.ways.resize(scene.rest.size(), Vec3(0));
  if (!crossings.empty()) Untangler(scene, std::move(crossings)).add_recoveries(tangles);
  tangles.calmed_edges = edges_around(scene, tangles.states);
  return tangles;
}

void add_recovery(const ContactScene& scene, const Recovery& recovery, bool meets_collider,
                  Tangles& tangles) {
  const TangleState state =
      recovery.speed > 0 ? TangleState::kRecovered : TangleState::kLeftCrossed;
  float youngest = kInfinity;
  for (const Index point : recovery.points) {
    if (scene.inverse_masses[point] == 0) continue;
    youngest = std::min(youngest, scene.ages[point]);
    tangles.states[point] = std::max(tangles.states[point], state);
  }
  if (recovery.speed > 0) {
    tangles.recoveries.emplace_back(recovery).speed *= recovery_share(youngest);
  }
  for (std::size_t i = 0; i < recovery.points.size(); ++i) {
    const Index point = recovery.points[i];
    if (meets_collider && scene.inverse_masses[point] > 0) continue;
    tangles.is_tangled[point] = true;
    tangles.ways[point] += recovery.direction * std::copysign(recovery.speed, recovery.weights[i]);
  }
}

}  // namespace clothbake
