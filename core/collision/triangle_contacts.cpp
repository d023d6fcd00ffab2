#include "core/collision/triangle_contacts.h"

#include <algorithm>
#include <utility>

#include "core/base/parallel.h"

namespace clothbake {
namespace {

constexpr int kMostHardPasses = 10;
constexpr int kMostRefreshes = 3;
constexpr std::size_t kPairsInRun = 256;

/// Finding a pair takes about as long as this many passes over it.
constexpr std::size_t kWorkOfFinding = 40;

/// 1/s: the share of its missing gap that a pair regains each second.
constexpr float kPartingRate = 20.0F;
/// m/s²: the hardest that a recovery pushes.
constexpr float kStrongestRecovery = 400.0F;
/// m/s²: the hardest that a collider pushes cloth that it pinches against another collider.
constexpr float kStrongestPinch = 100.0F;
/// m²/s: how fast neighbouring points of tangled cloth take on each other's velocity.
constexpr float kViscosity = 0.1F;

constexpr float kLeastGap = 0.0001F;  ///< Metres.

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

/// Removes the pairs for whose index `goes` returns true.
template <class Goes>
void remove_pairs(PairList& list, const Goes& goes) {
  std::vector<Index> moved_to(list.pairs.size());
  Index kept = 0;
  for (std::size_t i = 0; i < list.pairs.size(); ++i) {
    const bool stays = !goes(i);
    moved_to[i] = stays ? kept : kNoIndex;
    list.pairs[kept] = list.pairs[i];
    list.allowed_travels[kept] = list.allowed_travels[i];
    kept += static_cast<Index>(stays);
  }
  list.pairs.resize(kept);
  list.allowed_travels.resize(kept);
  list.measured = kept;
  for (NearPair& each : list.near) each.pair = moved_to[each.pair];
  std::erase_if(list.near, [](const NearPair& each) { return each.pair == kNoIndex; });
}

}  // namespace

TriangleContacts::TriangleContacts(ContactScene scene, float seconds)
    : scene_(std::move(scene)),
      step_seconds_(seconds),
      motions_(scene_.now.size()),
      travels_(scene_.now.size(), 0.0F) {
  std::ranges::transform(scene_.end, scene_.before, motions_.begin(), std::minus());
  tangles_ = untangle(scene_, look_for_crossings());
  refit_boxes(scene_);
  for (std::size_t i = 0; i < lists_.size(); ++i) lists_[i].rank = i / 2;
  refresh_contacts();
  for (auto* places : {&scene_.rest, &scene_.before, &scene_.now}) places->emplace_back(0);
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
  work_ += scene_.now.size();
  for (const Index point : scene_.collider_points) {
    scene_.now[point] = scene_.end[point] - motions_[point] * (1 - progress);
  }
  for (const Recovery& recovery : tangles_.recoveries) recover(recovery);
  calm_tangles();
  for (const ContactBody& body : scene_.bodies) {
    std::fill_n(travels_.begin() + body.first_point, body.inverse_masses.size(), 0.0F);
  }
  for (PairList& list : lists_) list.measured = 0;
  // The paths are checked after the corrections, which may themselves push a point off its path.
  for (int refreshes = 0;; ++refreshes) {
    bool has_moved = false;
    for (PairList& list : lists_) has_moved = correct_all(list, false) || has_moved;
    if (has_moved) keep_apart(progress);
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
      if (travels_[point] == 0) continue;
      const float least = std::min(kHardShare * body.material.thickness,
                                   glm::dot(scene_.before[point] - was.point, was.normal));
      const float depth = least - glm::dot(scene_.now[point] - now.point, now.normal);
      if (depth <= 0) continue;
      scene_.now[point] += now.normal * depth;
      travels_[point] += depth;
    }
  }
}

float TriangleContacts::travel_of(const FeaturePair& pair) const {
  const auto& [a, b, c, d] = pair.points;
  return (travels_[a] + travels_[b]) + (travels_[c] + travels_[d]);
}

void TriangleContacts::keep_apart(float progress) {
  bool has_moved = true;
  for (int pass = 0; pass < kMostHardPasses && std::exchange(has_moved, false); ++pass) {
    keep_off_planes(progress);
    for (PairList& list : lists_) has_moved = correct_all(list, true) || has_moved;
  }
}

bool TriangleContacts::correct_all(PairList& list, bool is_hard) {
  const std::size_t count = list.pairs.size();
  const std::size_t first = is_hard ? 0 : std::exchange(list.measured, count);
  const std::size_t runs = (count - first + kPairsInRun - 1) / kPairsInRun;
  if (runs_.size() < runs) runs_.resize(runs);
  work_ += count - first;
  for_each_in_parallel(runs, 1, [&](std::size_t run) {
    auto& [chosen, near] = runs_[run];
    const std::size_t start = first + run * kPairsInRun;
    chosen.resize(kPairsInRun);
    std::size_t taken = 0;
    for (std::size_t i = start; i < std::min(start + kPairsInRun, count); ++i) {
      chosen[taken] = static_cast<Index>(i);
      taken +=
          static_cast<std::size_t>(!is_hard || travel_of(list.pairs[i]) > list.allowed_travels[i]);
    }
    const std::span own = std::span(chosen).first(taken);
    near.clear();
    measure_pairs(list.pairs, own, {scene_.rest, scene_.before, scene_.now}, list.allowed_travels,
                  near);
    for (const Index i : own) list.allowed_travels[i] += travel_of(list.pairs[i]);
  });
  bool has_moved = false;
  for (const Run& run : std::span(runs_).first(runs)) {
    for (const NearPair& near : run.near) {
      const bool has_pushed = correct(list, near, is_hard);
      if (has_pushed || !is_hard) list.near.push_back(near);
      has_moved = has_moved || has_pushed;
    }
  }
  return has_moved;
}

void TriangleContacts::give_up_crossed(PairList& list) {
  const auto lies_crossed = [&](const NearPair& near) {
    const FeaturePair& pair = list.pairs[near.pair];
    return glm::dot(weighted_sum(scene_.now, pair.points, near.weights), near.normal) < 0;
  };
  std::vector<Index> suspects;
  for (const NearPair& near : list.near) {
    if (lies_crossed(near)) suspects.push_back(near.pair);
  }
  list.near.clear();
  std::ranges::sort(suspects);
  suspects.erase(std::unique(suspects.begin(), suspects.end()), suspects.end());
  std::vector<NearPair> crossed;  // They are measured anew, since they have moved.
  measure_pairs(list.pairs, suspects, {scene_.rest, scene_.before, scene_.now},
                list.allowed_travels, crossed);
  std::erase_if(crossed, [&](const NearPair& near) {
    return !lies_crossed(near) || holds_crossing(list.pairs[near.pair], near);
  });
  if (crossed.empty()) return;
  std::vector<bool> is_crossed(list.pairs.size(), false);
  for (const auto& [pair, weights, normal, gap] : crossed) {
    is_crossed[pair] = true;
    const auto& [a, b, c, d] = list.pairs[pair].points;
    add_recovery(scene_,
                 {{a, b, c, d, d},
                  {weights.x, weights.y, weights.z, weights.w, -0.0F},
                  normal,
                  kFastestParting},
                 list.rank > 0, tangles_);
  }
  remove_pairs(list, [&](std::size_t i) { return is_crossed[i]; });
}

void TriangleContacts::accept() {
  for (PairList& list : lists_) give_up_crossed(list);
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
  for (PairList& list : lists_) {
    remove_pairs(list, [&](std::size_t i) {
      const auto& [a, b, c, d] = list.pairs[i].points;
      return (has_strayed[a] | has_strayed[b] | has_strayed[c] | has_strayed[d]) != 0;
    });
  }
  for (const FeaturePair& pair : find_feature_pairs(scene_)) {
    std::size_t rank = 0;
    if (pair.is_collider[0] || pair.is_collider[1]) {
      const float at_rest =
          squared_length(scene_.rest[pair.points[0]] - scene_.rest[pair.points[3]]);
      rank = 1;
      for (const float each : kRankDistances) {
        rank += static_cast<std::size_t>(at_rest < each * each);
      }
    }
    lists_[2 * rank + static_cast<std::size_t>(pair.kind)].pairs.push_back(pair);
    work_ += kWorkOfFinding;
  }
  for (PairList& list : lists_) list.allowed_travels.resize(list.pairs.size());
}

bool TriangleContacts::holds_crossing(const FeaturePair& pair, const NearPair& near) const {
  const std::size_t first_count = pair.kind == PairKind::kVertexFace ? 1 : 2;
  std::array<bool, 2> is_tangled{};
  Vec3 way(0);
  Vec3 outward(0);
  const bool is_with_collider = pair.is_collider[0] || pair.is_collider[1];
  for (std::size_t i = 0; i < pair.points.size(); ++i) {
    const std::size_t side = i < first_count ? 0 : 1;
    const Index point = pair.points[i];
    if (is_with_collider && !pair.is_collider[side]) {
      is_tangled[side] = true;
      continue;
    }
    is_tangled[side] = is_tangled[side] || tangles_.is_tangled[point];
    way += side == 0 ? tangles_.ways[point] : -tangles_.ways[point];
    outward -= scene_.normals[point] * near.weights[static_cast<int>(i)];
  }
  if (is_with_collider && glm::dot(outward, near.normal) < -0.3F) return true;
  return is_tangled[0] && is_tangled[1] && glm::dot(way, near.normal) <= 0.3F * glm::length(way);
}

bool TriangleContacts::correct(const PairList& list, const NearPair& near, bool is_hard) {
  const FeaturePair& pair = list.pairs[near.pair];
  const std::array<Index, 4>& points = pair.points;
  const Vec3 offset = weighted_sum(scene_.now, points, near.weights);
  const float height = glm::dot(offset, near.normal);
  const float gap = is_hard ? kHardShare * near.gap : near.gap;
  if (height >= gap) return false;

  // Where pins or limits press the features together, a full correction would only shake them.
  const Vec3 earlier = weighted_sum(scene_.before, points, near.weights);
  const float was = glm::dot(earlier, near.normal);
  const float share = recovery_share(std::max({scene_.ages[points[0]], scene_.ages[points[1]],
                                               scene_.ages[points[2]], scene_.ages[points[3]]}));
  const bool is_pinched = share == 0 && list.rank > 0;
  if (is_pinched && is_hard) return false;
  const float parting = share * std::min(kPartingRate * std::max(gap - was, 0.0F), kFastestParting);
  const float wanted = std::min(gap, is_hard ? std::max(was, kLeastGap) : was + parting * seconds_);
  if (height >= (is_hard ? wanted / 2 : wanted) || holds_crossing(pair, near)) return false;
  float depth = wanted - height;
  if (is_pinched && list.rank + 1 < kRanks) {
    depth = std::min(depth, kStrongestPinch * seconds_ * seconds_);
  }
  Vec3 push = near.normal * depth;
  if (!is_hard) {
    const Vec3 slide = offset - earlier - near.normal * glm::dot(offset - earlier, near.normal);
    push -= slide * std::min(pair.material.friction * depth / (glm::length(slide) + 1e-12F), 1.0F);
  }
  push *= impulse_per_metre(scene_.inverse_masses, points, &near.weights.x);
  const float length = glm::length(push);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const float mobility = near.weights[static_cast<int>(i)] * scene_.inverse_masses[points[i]];
    scene_.now[points[i]] += push * mobility;
    travels_[points[i]] += length * std::abs(mobility);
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
