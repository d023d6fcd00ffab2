#include "core/autosetup/worn_points.h"

#include "core/base/cancellation.h"
#include "core/geometry/ray.h"

namespace clothbake {
namespace {

// These constants were fitted to pictures of about thirty garments, stylised and realistic.
// Lengths are shares of the character's height.
constexpr float kLevelSpacing = 0.01F;
constexpr float kSnugGap = 0.012F;      ///< Cloth this near the body lies on it.
constexpr float kCoveringGap = 0.035F;  ///< A layer this near above the cloth keeps it down.
constexpr float kWideSleeve = 0.045F;   ///< A sleeve within this of its bone is fitted.
constexpr float kShortestSkirt = 0.1F;  ///< From the hip joints down.
constexpr float kLongSkirt = 0.2F;
constexpr float kShortestOverskirt = 0.55F;  ///< As a share of the length of the skirt under it.
constexpr float kLap = 0.055F;  ///< How far above the hip joints a raised thigh reaches.
/// A piece goes round the trunk if it covers this share of the directions.
constexpr float kRing = 0.6F;

}  // namespace

WornPoints::WornPoints(const CharacterSurface& character, const BodyLandmarks& body)
    : character_(character),
      body_(body),
      torso_(body.shoulders - body.hips),
      tree_(character.surface.points, character.surface.triangles),
      trunk_(character, character.surface.triangles, body.spine, kLevelSpacing * body.height) {
  for (const BodyAxis& leg : body.legs) legs_.push_back(sections(leg, false));
  for (const BodyAxis& arm : body.arms) arms_.push_back(sections(arm, true));
  hems_ = find_hems();
  for (Index point = 0; point < character.surface.points.size(); ++point) {
    throw_if_cancelled();
    worn_.push_back(is_worn(point));
  }
  skirt_lengths_ = measure_skirts();
  free_laps();
}

bool WornPoints::is_covered(Index point, const std::map<Index, SurfacePoint>& trims) const {
  const auto keeps_down = [&](const Triangle& other) {
    const Index piece = character_.piece_at[other[0]];
    if (piece == character_.piece_at[point] || covers_arm(other)) return false;
    if (worn_[other[0]] && worn_[other[1]] && worn_[other[2]]) return true;
    const auto own = skirt_lengths_.find(character_.piece_at[point]);
    const auto outer = skirt_lengths_.find(piece);
    const bool is_overskirt = own != skirt_lengths_.end() && outer != skirt_lengths_.end() &&
                              outer->second > kShortestOverskirt * own->second;
    return !is_overskirt && character_.node_at[other[0]] != character_.node_at[point] &&
           !trims.contains(other[0]) && coverage(trunk_.fan(place(point), piece)) >= kRing;
  };
  const Vec3 outward = unit_or(place(point) - centre_beside(body_.spine, place(point)), Vec3(0));
  return first_hit_within({place(point), outward}, kCoveringGap * body_.height, tree_,
                          character_.surface.points, keeps_down) < kInfinity;
}

bool WornPoints::covers_arm(const Triangle& triangle) const {
  return std::ranges::all_of(triangle,
                             [&](Index corner) { return is_of_arm(body_.region_at[corner]); });
}

CrossSections WornPoints::sections(const BodyAxis& axis, bool of_arms) const {
  std::vector<Triangle> triangles = character_.surface.triangles;
  std::erase_if(triangles, [&](const Triangle& each) { return covers_arm(each) != of_arms; });
  return {character_, triangles, axis, kLevelSpacing * body_.height};
}

std::array<float, 2> WornPoints::radii(Index point, Index left_out) const {
  const Vec3 centre = centre_beside(body_.spine, place(point));
  const float own = glm::distance(centre, place(point));
  const float inner =
      first_hit_within({centre, unit_or(place(point) - centre, Vec3(0))}, own, tree_,
                       character_.surface.points, [&](const Triangle& each) {
                         return character_.piece_at[each[0]] != left_out && !covers_arm(each);
                       });
  return {own, std::min(own, inner)};
}

bool WornPoints::is_worn(Index point) const {
  const BodyRegion region = body_.region_at[point];
  const float height = place(point).y;
  if (region == BodyRegion::kFoot && !hems_.contains(character_.piece_at[point])) return true;
  if (is_of_arm(region)) return is_on_arm(point);
  if (height > body_.head) return is_on_head(point);
  return (height > body_.hips - 0.2F * torso_ && is_on_trunk(point)) ||
         (height < body_.hips && (is_on_leg(point, 0) || is_on_leg(point, 1)));
}

// The trunk wears what goes round it, unless that stands far off. The gap that it may have
// narrows from the chest to the hips, where skirts begin.
bool WornPoints::is_on_trunk(Index point) const {
  const Vec3& at = place(point);
  if (coverage(trunk_.fan(at)) < kRing) return false;
  const auto [own, inner] = radii(point);
  const Index piece = character_.piece_at[point];
  const bool is_ring = coverage(trunk_.fan(at, piece)) >= kRing;
  const float rise = (at.y - body_.hips) / torso_;
  const bool is_above_waist = rise > 0.15F;
  // The innermost piece stands for the body, and it may be a garment with a thickness.
  const bool is_innermost =
      own - inner < 1e-3F * body_.height ||
      (own - inner < kSnugGap * body_.height && radii(point, piece)[1] == own);
  if (is_innermost && (is_ring || is_above_waist)) return true;
  if (!is_ring || body_.region_at[point] == BodyRegion::kHead) return false;
  return rise > 0.7F || own - inner < (is_above_waist ? 0.4F : 0.15F) * own;
}

// Weights that were copied from the body tie a gown's hem to the feet. A gown comes down from above
// the knee, has no hands, and never goes round one ankle.
std::set<Index> WornPoints::find_hems() const {
  std::map<Index, Bounds> pieces;
  std::set<Index> hems;
  for (Index point = 0; point < body_.region_at.size(); ++point) {
    include(pieces[character_.piece_at[point]], place(point));
    if (body_.region_at[point] == BodyRegion::kFoot) hems.insert(character_.piece_at[point]);
  }
  for (Index point = 0; point < body_.region_at.size(); ++point) {
    if (body_.region_at[point] == BodyRegion::kHand) hems.erase(character_.piece_at[point]);
  }
  std::erase_if(hems, [&](Index piece) {
    const Bounds& bounds = pieces[piece];
    bool is_footwear = bounds.max.y < glm::mix(bounds.min.y, body_.hips, 0.7F);
    for (int level = 0; level < 10; ++level) {
      const Vec3 at =
          bounds.min + Vec3(0, kLevelSpacing * body_.height * static_cast<float>(level), 0);
      is_footwear = is_footwear || wraps_leg(piece, at, 0) || wraps_leg(piece, at, 1);
    }
    return is_footwear;
  });
  return hems;
}

std::map<Index, float> WornPoints::measure_skirts() const {
  std::map<Index, float> lengths;
  for (Index point = 0; point < worn_.size(); ++point) {
    float& length = lengths[character_.piece_at[point]];
    length = std::max(length, (body_.hips - place(point).y) / body_.height);
  }
  const Vec3 thighs =
      centre_beside(body_.spine, {0, body_.hips - kShortestSkirt * body_.height, 0});
  std::erase_if(lengths, [&](const auto& each) {
    return coverage(trunk_.fan(thighs, each.first)) < kRing || wraps_leg(each.first, thighs, 0) ||
           wraps_leg(each.first, thighs, 1);
  });
  return lengths;
}

// Raised thighs would pass through a long skirt that is held round the hips and does not follow
// them.
void WornPoints::free_laps() {
  std::map<Index, float> skirts = skirt_lengths_;
  std::erase_if(skirts, [](const auto& each) { return each.second < kLongSkirt; });
  for (Index point = 0; point < worn_.size(); ++point) {
    if (worn_[point] && body_.region_at[point] == BodyRegion::kLeg) {
      skirts.erase(character_.piece_at[point]);
    }
  }
  for (Index point = 0; point < worn_.size(); ++point) {
    const bool is_in_lap = place(point).y < body_.hips + kLap * body_.height &&
                           body_.region_at[point] == BodyRegion::kTrunk;
    if (is_in_lap && skirts.contains(character_.piece_at[point])) worn_[point] = false;
  }
}

bool WornPoints::wraps_leg(Index piece, const Vec3& at, std::size_t side) const {
  const CrossSections& leg = legs_[side];
  const Vec3 across = centre_beside(legs_[1 - side].axis(), at) - centre_beside(leg.axis(), at);
  const RayFan& fan = leg.fan(at, piece);
  return coverage(fan) >= 0.85F && fan[leg.ray_along(across)] <= 0.6F * glm::length(across);
}

// A leg wears what goes closely round it alone.
bool WornPoints::is_on_leg(Index point, std::size_t side) const {
  if (!wraps_leg(character_.piece_at[point], place(point), side)) return false;
  const CrossSections& leg = legs_[side];
  const Vec3 centre = centre_beside(leg.axis(), place(point));
  const RayFan& fan = leg.fan(place(point), character_.piece_at[point]);
  const Vec3 arm = place(point) - centre;
  return glm::length(arm) <= std::min(1.25F * fan[leg.ray_along(arm)] + kSnugGap * body_.height,
                                      2.5F * radius_of(fan, 0.5));
}

// An arm wears everything but a sleeve that hangs far from it, or flares, beyond the elbow.
bool WornPoints::is_on_arm(Index point) const {
  const Vec3& at = place(point);
  if (!is_beyond_elbow(body_, at)) return true;
  const CrossSections& arm = arms_[&arm_beside(body_, at) == body_.arms.data() ? 0 : 1];
  const auto& [joints, direction] = arm.axis();
  const Vec3 elbow = elbow_of(arm.axis());
  const Index piece = character_.piece_at[point];
  const bool is_ring = coverage(arm.fan(at, piece)) >= kRing;
  // Of all that the hand carries, only a cuff goes round the arm short of the wrist.
  const bool is_on_forearm = glm::dot(at - joints.back(), direction) < 0;
  if (body_.region_at[point] == BodyRegion::kHand && !(is_ring && is_on_forearm)) return true;
  // Where the bones run beside the forearm's mesh, the forearm itself would pass for a sleeve.
  if (is_on_forearm && coverage(arm.fan(at)) < kRing) return true;
  const RayFan& fan = is_ring ? arm.fan(at, piece) : arm.fan(at);
  const float fitted =
      std::min(2.2F * radius_of(fan, 0.25), 1.4F * radius_of(arm.fan(elbow, piece), 0.5));
  return glm::distance(at, centre_beside(arm.axis(), at)) <=
         std::max(kWideSleeve * body_.height, fitted);
}

// The head wears what goes round it, such as a hood, and what lies on it. Its upper half wears
// thicker hair. The inside of the mouth does not count as its surface.
bool WornPoints::is_on_head(Index point) const {
  const Vec3& at = place(point);
  const Vec3 arm = at - centre_beside(body_.spine, at);
  const RayFan& own_fan = trunk_.fan(at, character_.piece_at[point]);
  const float ring = coverage(own_fan) < kRing ? 0 : own_fan[trunk_.ray_along(arm)];
  const auto [own, inner] = radii(point);
  const float usual = std::min(radius_of(trunk_.fan(at), 0.5), own);
  const bool is_high = at.y > (body_.head + body_.crown) / 2;
  return own - std::max({inner, usual, std::min(ring, 2 * usual)}) <
         (is_high ? 0.5F : 0.25F) * usual;
}

}  // namespace clothbake
