#include "core/collision/triangle_contacts.h"

#include <algorithm>
#include <utility>

#include "core/geometry/nearest.h"

namespace clothbake {
namespace {

/// Features are never held further apart than this share of their distance in the bind shape.
constexpr float kShareOfRestGap = 0.7F;

/// The share of the gap that is kept however hard the features are pressed together.
constexpr float kHardShare = 0.2F;
constexpr int kMostHardPasses = 10;
constexpr int kMostRefreshes = 3;

/// 1/s: the share of its missing gap that a pair regains each second.
constexpr float kPartingRate = 20.0F;
/// m/s²: the hardest that a recovery pushes.
constexpr float kStrongestRecovery = 400.0F;
/// m/s²: the hardest that a collider pushes cloth that it pinches against another collider.
constexpr float kStrongestPinch = 100.0F;
/// m²/s: how fast neighbouring points of tangled cloth take on each other's velocity.
constexpr float kViscosity = 0.1F;

constexpr float kLeastLeeway = 0.0005F;  ///< Metres.
constexpr float kLeastGap = 0.0001F;

/// Metres in the bind shape: the distances from the cloth that rank a collider's parts.
constexpr std::array kRankDistances{0.25F, 0.1F};

/// Returns the impulse that changes the weighted sum of the points by a metre. Beside a pin, that
/// would fling the free corners, so the leverage is limited.
float impulse_per_metre(std::span<const float> inverse_masses, std::span<const Index> points,
                        const float* weights) {
  float mobility = 0.0F;
  float lightest = 0.0F;
  for (std::size_t i = 0; i < points.size(); ++i) {
    mobility += weights[i] * weights[i] * inverse_masses[points[i]];
    lightest = std::max(lightest, inverse_masses[points[i]]);
  }
  return 1 / std::max(mobility, 0.15F * lightest);
}

Vec4 clamped_weights(PairKind kind, const PairPoints& points, const Proximity& proximity) {
  if (proximity.overhang <= 0) return proximity.weights;
  if (kind == PairKind::kVertexFace) {
    return {1, -nearest_on_triangle(points[0], points[1], points[2], points[3])};
  }
  const float first = std::clamp(proximity.weights.y, 0.0F, 1.0F);
  const float second = std::clamp(-proximity.weights.w, 0.0F, 1.0F);
  return {1 - first, first, second - 1, -second};
}

/// Returns whether a pair that lies as `here` says has come through from the other side since it
/// was at `before`, and has not gone round an edge.
bool has_passed_through(PairKind kind, const PairPoints& before, const Proximity& here) {
  if (glm::dot(weighted_sum(before, here.weights), here.normal) * here.height > 0) return false;
  const Proximity earlier = proximity_of(kind, before);
  if (earlier.height * glm::dot(earlier.normal, here.normal) * here.height >= 0) return false;
  const float share = std::abs(earlier.height) / (std::abs(earlier.height) + std::abs(here.height));
  return earlier.overhang + (here.overhang - earlier.overhang) * share < kLeastLeeway;
}

}  // namespace

TriangleContacts::TriangleContacts(ContactScene scene, float seconds)
    : scene_(std::move(scene)),
      step_seconds_(seconds),
      motions_(scene_.now.size()),
      moved_in_(scene_.now.size(), 0) {
  std::ranges::transform(scene_.end, scene_.before, motions_.begin(), std::minus());
  tangles_ = untangle(scene_, look_for_crossings());
  refit_boxes(scene_);
  refresh_contacts();
}

std::vector<Crossing> TriangleContacts::look_for_crossings() {
  std::vector<std::uint8_t> is_suspect(scene_.now.size(), 0);
  bool is_any = false;
  for (const PatchState& state : scene_.patches) {
    const ContactBody& body = scene_.bodies[state.body];
    if (is_collider(body) || !body.history->may_be_tangled(state.patch->points)) continue;
    for (const Index point : state.patch->points) is_suspect[body.first_point + point] = 1;
    is_any = true;
  }
  if (!is_any) return {};
  // Crossings are looked for at one moment, for which the boxes are tighter.
  std::vector<Vec3> end = std::exchange(scene_.end, scene_.before);
  std::swap(scene_.has_strayed, is_suspect);
  refit_boxes(scene_);
  std::vector<Crossing> crossings = find_crossings(scene_);
  std::swap(scene_.has_strayed, is_suspect);
  scene_.end = std::move(end);
  return crossings;
}

void TriangleContacts::add_to(std::size_t body, TangleHistory& history) const {
  history.add_step(step_seconds_,
                   std::span(tangles_.states).subspan(scene_.bodies[body].first_point));
}

void TriangleContacts::solve(float progress) {
  seconds_ = (progress - progress_) * step_seconds_;
  for (const Index point : scene_.collider_points) {
    scene_.now[point] = scene_.end[point] - motions_[point] * (1 - progress);
  }
  for (const Recovery& recovery : tangles_.recoveries) recover(recovery);
  calm_tangles();
  // The paths are checked after the corrections, which may themselves push a point off its path.
  for (int refreshes = 0;; ++refreshes) {
    std::ranges::fill(moved_in_, 0);
    pass_ = 1;
    for (std::vector<TriangleContact>& list : contacts_) {
      for (TriangleContact& contact : list) {
        if (refreshes == 0 || contact.squared_leeway < 0) correct(contact, false);
      }
    }
    keep_apart(progress);
    if (refreshes == kMostRefreshes || !find_strays(progress)) break;
    advance_boxes((progress_ - boxes_progress_) / (1 - boxes_progress_), scene_);
    boxes_progress_ = progress_;
    refresh_contacts();
  }
  progress_ = progress;
}

void TriangleContacts::calm_tangles() {
  for (const auto& [a, b] : tangles_.calmed_edges) {
    const float share =
        std::min(kViscosity * seconds_ / squared_length(scene_.rest[a] - scene_.rest[b]), 0.25F);
    const Vec3 slip = (scene_.now[b] - scene_.before[b]) - (scene_.now[a] - scene_.before[a]);
    const Vec3 impulse = slip * (share / (scene_.inverse_masses[a] + scene_.inverse_masses[b]));
    scene_.now[a] += impulse * scene_.inverse_masses[a];
    scene_.now[b] -= impulse * scene_.inverse_masses[b];
  }
}

void TriangleContacts::keep_off_planes(float progress) {
  for (const auto& [wearer, start, end] : scene_.planes) {
    const auto plane_at = [start = start, end = end](float share) {
      return Plane{glm::mix(start.point, end.point, share),
                   glm::mix(start.normal, end.normal, share)};
    };
    const Plane was = plane_at(progress_);
    const Plane now = plane_at(progress);
    const ContactBody& body = scene_.bodies[wearer];
    for (std::size_t i = 0; i < body.inverse_masses.size(); ++i) {
      const std::size_t point = body.first_point + i;
      if (moved_in_[point] != pass_) continue;
      const float least = std::min(kHardShare * body.material.thickness,
                                   glm::dot(scene_.before[point] - was.point, was.normal));
      const float depth = least - glm::dot(scene_.now[point] - now.point, now.normal);
      if (depth > 0) scene_.now[point] += now.normal * depth;
    }
  }
}

void TriangleContacts::keep_apart(float progress) {
  for (bool has_moved = true; std::exchange(has_moved, false) && pass_ <= kMostHardPasses;) {
    keep_off_planes(progress);
    const std::uint8_t last = pass_++;
    for (std::vector<TriangleContact>& list : contacts_) {
      for (TriangleContact& contact : list) {
        const auto& [a, b, c, d] = contact.pair.points;
        if (std::max({moved_in_[a], moved_in_[b], moved_in_[c], moved_in_[d]}) < last) continue;
        has_moved = correct(contact, true) || has_moved;
      }
    }
  }
}

void TriangleContacts::accept() {
  const auto lies_crossed = [&](const TriangleContact& contact) {
    if (contact.normal == Vec3(0)) return false;
    const Vec3 offset = weighted_sum(points_at(scene_.now, contact.pair.points), contact.weights);
    if (glm::dot(offset, contact.normal) >= 0) return false;
    const auto& [a, b, c, d] = contact.pair.points;
    const Vec4& weights = contact.weights;
    add_recovery(scene_,
                 {{a, b, c, d, d},
                  {weights.x, weights.y, weights.z, weights.w, -0.0F},
                  contact.normal,
                  kFastestParting},
                 contact.rank > 0, tangles_);
    return true;
  };
  for (std::vector<TriangleContact>& list : contacts_) std::erase_if(list, lies_crossed);
  for (const Index point : scene_.collider_points) scene_.before[point] = scene_.now[point];
  for (std::size_t body = 0; body < scene_.bodies.size(); ++body) {
    std::ranges::copy(positions(body), scene_.before.begin() + scene_.bodies[body].first_point);
  }
}

bool TriangleContacts::find_strays(float progress) {
  bool is_any = false;
  for (const ContactBody& body : scene_.bodies) {
    for (std::size_t i = 0; i < body.inverse_masses.size(); ++i) {
      const std::size_t point = body.first_point + i;
      const Vec3 error = scene_.end[point] - motions_[point] * (1 - progress) - scene_.now[point];
      const bool has_strayed = squared_length(error) > kPathTolerance * kPathTolerance;
      scene_.has_strayed[point] = has_strayed ? 1 : 0;
      if (!has_strayed) continue;
      is_any = true;
      motions_[point] = (scene_.now[point] - scene_.before[point]) / (progress - progress_);
      scene_.end[point] = scene_.now[point] + motions_[point] * (1 - progress);
    }
  }
  return is_any;
}

void TriangleContacts::refresh_contacts() {
  const std::vector<std::uint8_t>& has_strayed = scene_.has_strayed;
  for (std::vector<TriangleContact>& list : contacts_) {
    std::erase_if(list, [&](const TriangleContact& each) {
      const auto& [a, b, c, d] = each.pair.points;
      return (has_strayed[a] | has_strayed[b] | has_strayed[c] | has_strayed[d]) != 0;
    });
  }
  for (const FeaturePair& pair : find_feature_pairs(scene_)) {
    const float at_rest = glm::distance(scene_.rest[pair.points[0]], scene_.rest[pair.points[3]]);
    const auto nearer =
        std::ranges::count_if(kRankDistances, [&](float each) { return at_rest < each; });
    const auto rank = static_cast<std::uint8_t>(meets_collider(pair) ? 1 + nearer : 0);
    contacts_[rank].push_back({pair, rank});
  }
}

bool TriangleContacts::meets_collider(const FeaturePair& pair) const {
  return std::ranges::any_of(pair.patches, [&](Index patch) {
    return is_collider(scene_.bodies[scene_.patches[patch].body]);
  });
}

void TriangleContacts::measure(TriangleContact& contact) const {
  const FeaturePair& pair = contact.pair;
  const PairPoints now = points_at(scene_.now, pair.points);
  const Proximity here = proximity_of(pair.kind, now);
  contact.normal = Vec3(0);
  if (here.normal == Vec3(0)) {
    contact.weights = pair.kind == PairKind::kEdgeEdge ? Vec4(1, 0, -1, 0) : Vec4(1, -1, 0, 0);
    contact.offset = weighted_sum(now, contact.weights);
    contact.squared_leeway = kLeastLeeway * kLeastLeeway;
    return;
  }
  contact.weights = clamped_weights(pair.kind, now, here);
  contact.offset = weighted_sum(now, contact.weights);
  const ContactMaterial material =
      material_between(scene_.bodies[scene_.patches[pair.patches[0]].body],
                       scene_.bodies[scene_.patches[pair.patches[1]].body]);
  const Vec3 at_rest = weighted_sum(points_at(scene_.rest, pair.points), contact.weights);
  contact.gap = std::min(material.thickness, kShareOfRestGap * glm::length(at_rest));
  contact.friction = material.friction;

  const bool has_passed =
      has_passed_through(pair.kind, points_at(scene_.before, pair.points), here);
  float leeway = has_passed ? 0 : glm::length(contact.offset) - contact.gap;
  if (has_passed || here.overhang <= 0) {
    contact.normal = here.normal * ((here.height < 0) == has_passed ? 1.0F : -1.0F);
  } else if (pair.kind == PairKind::kVertexFace) {
    contact.normal = unit_or(contact.offset, Vec3(0));
  } else {
    leeway = std::max(leeway, here.overhang);
  }
  if (leeway > kLeastLeeway || holds_crossing(contact)) contact.normal = Vec3(0);
  contact.squared_leeway = std::max(leeway, kLeastLeeway) * std::max(leeway, kLeastLeeway);
  contact.per_mobility = impulse_per_metre(scene_.inverse_masses, pair.points, &contact.weights.x);
}

bool TriangleContacts::holds_crossing(const TriangleContact& contact) const {
  if (contact.normal == Vec3(0)) return false;
  const FeaturePair& pair = contact.pair;
  const std::size_t first_count = pair.kind == PairKind::kVertexFace ? 1 : 2;
  std::array<bool, 2> is_tangled{};
  Vec3 way(0);
  Vec3 outward(0);
  const bool is_with_collider = contact.rank > 0;
  for (std::size_t i = 0; i < pair.points.size(); ++i) {
    const std::size_t side = i < first_count ? 0 : 1;
    const Index point = pair.points[i];
    if (is_with_collider && !is_collider(scene_.bodies[scene_.patches[pair.patches[side]].body])) {
      is_tangled[side] = true;
      continue;
    }
    is_tangled[side] = is_tangled[side] || tangles_.is_tangled[point];
    way += side == 0 ? tangles_.ways[point] : -tangles_.ways[point];
    outward -= scene_.normals[point] * contact.weights[static_cast<int>(i)];
  }
  if (is_with_collider && glm::dot(outward, contact.normal) < -0.3F) return true;
  return is_tangled[0] && is_tangled[1] && glm::dot(way, contact.normal) <= 0.3F * glm::length(way);
}

bool TriangleContacts::correct(TriangleContact& contact, bool is_hard) {
  const std::array<Index, 4>& points = contact.pair.points;
  Vec3 offset = weighted_sum(points_at(scene_.now, points), contact.weights);
  if (squared_length(offset - contact.offset) > contact.squared_leeway) {
    measure(contact);
    offset = contact.offset;
  }
  const float height = glm::dot(offset, contact.normal);
  const float gap = is_hard ? kHardShare * contact.gap : contact.gap;
  if (height >= gap || contact.normal == Vec3(0)) return false;

  // Where pins or limits press the features together, a full correction would only shake them.
  const Vec3 earlier = weighted_sum(points_at(scene_.before, points), contact.weights);
  const float was = glm::dot(earlier, contact.normal);
  const float share = recovery_share(std::max({scene_.ages[points[0]], scene_.ages[points[1]],
                                               scene_.ages[points[2]], scene_.ages[points[3]]}));
  const bool is_pinched = share == 0 && contact.rank > 0;
  if (is_pinched && is_hard) return false;
  const float parting = share * std::min(kPartingRate * std::max(gap - was, 0.0F), kFastestParting);
  const float wanted = std::min(gap, is_hard ? std::max(was, kLeastGap) : was + parting * seconds_);
  if (height >= (is_hard ? wanted / 2 : wanted)) return false;
  float depth = wanted - height;
  if (is_pinched && contact.rank + 1U < contacts_.size()) {
    depth = std::min(depth, kStrongestPinch * seconds_ * seconds_);
  }
  Vec3 push = contact.normal * depth;
  if (!is_hard) {
    const Vec3 slide =
        offset - earlier - contact.normal * glm::dot(offset - earlier, contact.normal);
    push -= slide * std::min(contact.friction * depth / (glm::length(slide) + 1e-12F), 1.0F);
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    const float mobility = scene_.inverse_masses[points[i]];
    if (mobility == 0) continue;
    scene_.now[points[i]] +=
        push * (contact.weights[static_cast<int>(i)] * mobility * contact.per_mobility);
    moved_in_[points[i]] = pass_;
  }
  return true;
}

// The push is bounded, so that cloth which cannot get free is not torn or shaken.
void TriangleContacts::recover(const Recovery& recovery) {
  const auto& [points, weights, direction, speed] = recovery;
  float parted = 0.0F;
  for (std::size_t i = 0; i < points.size(); ++i) {
    parted += weights[i] * glm::dot(scene_.now[points[i]] - scene_.before[points[i]], direction);
  }
  const float wanted = speed * seconds_;
  const float push = std::min(wanted - parted, kStrongestRecovery * seconds_ * seconds_);
  if (push <= 0) return;
  const float impulse = push * impulse_per_metre(scene_.inverse_masses, points, weights.data());
  for (std::size_t i = 0; i < points.size(); ++i) {
    scene_.now[points[i]] += direction * (impulse * weights[i] * scene_.inverse_masses[points[i]]);
  }
}

}  // namespace clothbake
