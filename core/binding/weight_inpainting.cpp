#include "core/binding/weight_inpainting.h"

#include <glm/common.hpp>

#include "core/base/cancellation.h"
#include "core/binding/screened_poisson.h"
#include "core/binding/skin_matches.h"
#include "core/geometry/surface_distance.h"

namespace clothbake {
namespace {

constexpr std::size_t kBoundInfluences = 4;

// Shares of the wearer's height.
constexpr float kFarthestPiece =
    0.015F;  ///< A pocket or a layer this near moves with what it lies on.
constexpr float kPieceBlend = 0.003F;
constexpr float kArmFade = 0.06F;  ///< Arm weights leave a cape over this distance from the sleeve.

/// Returns the cotangent Laplacian, with its weights kept positive so that no value overshoots.
std::vector<Coupling> edge_couplings(const Surface& surface) {
  std::vector<Coupling> couplings;
  for (const Triangle& triangle : surface.triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      const Index a = triangle[(i + 1) % 3];
      const Index b = triangle[(i + 2) % 3];
      const Vec3 to_a = surface.points[a] - surface.points[triangle[i]];
      const Vec3 to_b = surface.points[b] - surface.points[triangle[i]];
      const float cotangent = glm::dot(to_a, to_b) / glm::length(glm::cross(to_a, to_b));
      couplings.push_back(
          {a, b, std::isnan(cotangent) ? 1.0 : std::clamp(cotangent / 2.0, 0.01, 20.0)});
    }
  }
  return couplings;
}

/// Couples the points of each piece to any larger piece that they lie on.
void couple_pieces(const Surface& garment, std::span<const float> areas, float height,
                   std::vector<Coupling>& couplings) {
  if (garment.triangles.empty()) return;
  const std::vector<Index> piece_at = connected_pieces(garment.points.size(), garment.triangles);
  std::vector<std::pair<float, Index>> sizes(piece_at.size());
  for (Index point = 0; point < piece_at.size(); ++point) {
    sizes[piece_at[point]] = {sizes[piece_at[point]].first + areas[point], piece_at[point]};
  }
  const Index largest = std::ranges::max(sizes).second;
  const TriangleTree tree(garment.points, garment.triangles);
  for (Index point = 0; point < piece_at.size(); ++point) {
    if (piece_at[point] == largest) continue;
    const std::optional<SurfacePoint> support = nearest_where(
        tree, garment.points, garment.points[point], kFarthestPiece * height,
        [&](const Triangle& each) { return sizes[piece_at[each[0]]] > sizes[piece_at[point]]; });
    if (!support) continue;
    const float blend = kPieceBlend * height + support->distance;
    couplings.push_back({point, heaviest_corner(*support), areas[point] / (blend * blend)});
  }
}

/// Matches the point nearest to the body of each set of coupled points that touches it nowhere.
void match_stray_pieces(const WearerBody& wearer, const Surface& garment,
                        std::span<const Coupling> couplings, std::span<SkinMatch> matches) {
  std::vector<Triangle> links(couplings.size());
  std::ranges::transform(couplings, links.begin(), [](const Coupling& each) {
    return Triangle{each.a, each.b, each.b};
  });
  const std::vector<Index> set_at = connected_pieces(matches.size(), links);
  std::vector<bool> is_matched(matches.size(), false);
  for (Index point = 0; point < matches.size(); ++point) {
    if (matches[point].firmness > 0) is_matched[set_at[point]] = true;
  }
  std::map<Index, std::pair<float, Index>> nearest_of_set;
  for (Index point = 0; point < matches.size(); ++point) {
    if (is_matched[set_at[point]]) continue;
    matches[point].place = nearest_skin(wearer, garment.points[point], kInfinity)
                               .value_or(at_corner(wearer.surface.triangles[0][0]));
    const std::pair own(matches[point].place.distance, point);
    const auto entry = nearest_of_set.try_emplace(set_at[point], own).first;
    entry->second = std::min(entry->second, own);
  }
  const float blend = kPieceBlend * wearer.height;
  for (const auto& [set, nearest] : nearest_of_set) {
    matches[nearest.second].firmness = 1 / (blend * blend);
  }
}

/// Returns for each bone the matched points that it has weight at, with those weights.
std::map<Index, std::vector<std::pair<Index, float>>> matched_weights(
    const WearerBody& wearer, std::span<const SkinMatch> matches) {
  std::map<Index, std::vector<std::pair<Index, float>>> weights;
  for (Index point = 0; point < matches.size(); ++point) {
    const auto& [place, firmness] = matches[point];
    for (int i = 0; i < 3 && firmness > 0; ++i) {
      for (const auto& [bone, weight] :
           wearer.weights[place.corners[static_cast<std::size_t>(i)]]) {
        weights[bone].emplace_back(point, weight * place.weights[i]);
      }
    }
  }
  return weights;
}

/// Returns the bones that mostly move the skin of an arm.
std::map<Index, bool> arm_bones(const WearerBody& wearer) {
  std::map<Index, float> excess;
  for (std::size_t point = 0; point < wearer.weights.size(); ++point) {
    for (const auto& [bone, weight] : wearer.weights[point]) {
      excess[bone] += is_of_arm(wearer.region_at[point]) ? weight : -weight;
    }
  }
  std::map<Index, bool> is_arm;
  for (const auto& [bone, own] : excess) is_arm[bone] = own > 0;
  return is_arm;
}

/// Returns each point's share of arm weight, moved towards 0 or 1 as its distance from the skin
/// grows.
std::vector<double> decided_shares(std::vector<double> shares, std::span<const float> distances,
                                   float height) {
  for (std::size_t point = 0; point < shares.size(); ++point) {
    const double distance = distances[point] < kInfinity ? distances[point] : 0;
    shares[point] = glm::mix(shares[point], glm::smoothstep(0.4, 0.95, shares[point]),
                             glm::smoothstep(0.0, 1.0 * kArmFade * height, distance));
  }
  return shares;
}

/// Keeps the heaviest few of a point's weights, and one more to measure them from.
void keep_if_heavy(const Influence& influence, NodeWeights& weights) {
  weights.insert(
      std::ranges::upper_bound(weights, influence.weight, std::greater(), &Influence::weight),
      influence);
  if (weights.size() > kBoundInfluences + 1) weights.pop_back();
}

/// Takes the weight that is left out off the others, so that a bone enters and leaves without a
/// step.
void finish_weights(NodeWeights& weights) {
  if (weights.size() > kBoundInfluences) {
    const float least = std::min(weights.back().weight, weights.front().weight / 2);
    weights.pop_back();
    for (Influence& each : weights) each.weight -= least;
  }
  std::erase_if(weights, [&, most = weights.front().weight](const Influence& each) {
    return each.weight < 1e-3F * most;
  });
  float sum = 0.0F;
  for (const Influence& each : weights) sum += each.weight;
  for (Influence& each : weights) each.weight /= sum;
}

}  // namespace

std::vector<NodeWeights> inpaint_weights(const WearerBody& wearer, const Surface& garment) {
  const std::size_t count = garment.points.size();
  std::vector<float> areas = point_areas(garment);
  for (float& each : areas) each = std::max(each, 1e-8F * wearer.height * wearer.height);
  std::vector<Coupling> couplings = edge_couplings(garment);
  couple_pieces(garment, areas, wearer.height, couplings);
  std::vector<SkinMatch> matches = match_to_skin(wearer, garment);
  match_stray_pieces(wearer, garment, couplings, matches);
  std::vector<double> screening(count);
  std::vector<bool> is_matched(count);
  for (std::size_t point = 0; point < count; ++point) {
    screening[point] = areas[point] * matches[point].firmness;
    is_matched[point] = screening[point] > 0;
  }
  const ScreenedPoisson solver(couplings, std::move(screening));
  const auto given = matched_weights(wearer, matches);
  const auto inpainted = [&](const auto& is_counted) {
    throw_if_cancelled();
    std::vector<double> values(count, 0.0);
    for (const auto& [bone, own] : given) {
      if (!is_counted(bone)) continue;
      for (const auto& [point, weight] : own) values[point] += weight;
    }
    return solver.solve(std::move(values));
  };

  // Cloth that hangs from an arm and the trunk alike goes with the trunk, and a wide sleeve with
  // the arm.
  const std::map<Index, bool> is_arm = arm_bones(wearer);
  const std::vector<double> arm_share = inpainted([&](Index bone) { return is_arm.at(bone); });
  const std::vector<double> wanted_share =
      decided_shares(arm_share, surface_distances(garment, is_matched).distance, wearer.height);

  std::vector<NodeWeights> weights(count);
  for (const auto& entry : given) {
    const Index bone = entry.first;
    const std::vector<double> values = inpainted([&](Index other) { return other == bone; });
    const double base = is_arm.at(bone) ? 0 : 1;
    for (std::size_t point = 0; point < count; ++point) {
      if (values[point] < 1e-5) continue;
      const double weight =
          values[point] * (wanted_share[point] - base) / (arm_share[point] - base);
      if (weight > 0 && std::isfinite(weight)) {
        keep_if_heavy({bone, static_cast<float>(weight)}, weights[point]);
      }
    }
  }
  for (NodeWeights& own : weights) {
    if (own.empty()) own.push_back({given.begin()->first, 1.0F});
    finish_weights(own);
  }
  return weights;
}

}  // namespace clothbake
