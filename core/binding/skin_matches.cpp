#include "core/binding/skin_matches.h"

#include "core/geometry/ray.h"

namespace clothbake {
namespace {

// Shares of the wearer's height.
constexpr float kFarthestMatch = 0.04F;
constexpr float kOnTheSkin =
    0.006F;  ///< So near, the cloth lies on the skin whichever way it faces.
constexpr float kSharpestBlend = 0.002F;
constexpr float kSkirtBlend = 0.04F;
constexpr float kWidestSleeve = 0.25F;  ///< From the arm's axis.

constexpr float kLeastAlignment = 0.6F;  ///< The cosine between the normals of cloth and skin.
constexpr float kOverhanging = -0.4F;    ///< The upward part of the normal of skin that faces down.

bool any_triangle(const Triangle& /*triangle*/) { return true; }

class SkinMatcher {
 public:
  SkinMatcher(const WearerBody& wearer, const Surface& garment)
      : wearer_(wearer),
        garment_(garment),
        tree_(garment.points, garment.triangles),
        normals_(point_normals(garment.points, garment.triangles)) {}

  [[nodiscard]] SkinMatch match(std::size_t point) const {
    const Vec3& place = garment_.points[point];
    const float reach = kFarthestMatch * wearer_.height;
    std::optional<SurfacePoint> nearest = nearest_skin(wearer_, place, reach);
    if (nearest && is_on_arm(heaviest_corner(*nearest)) &&
        !is_in_sleeve(heaviest_corner(*nearest))) {
      nearest = nearest_where(*wearer_.tree, wearer_.surface.points, place, reach,
                              [&](const Triangle& each) { return !is_on_arm(each[0]); });
    }
    // A large head hangs over the shoulders, and a cape under it is no hood.
    if (nearest && is_on_head(heaviest_corner(*nearest)) &&
        value_at(*nearest, wearer_.normals).y < kOverhanging) {
      nearest = nearest_where(*wearer_.tree, wearer_.surface.points, place, reach,
                              [&](const Triangle& each) { return !is_on_head(each[0]); });
    }
    if (!nearest) return {};
    const Vec3 normal = unit_or(value_at(*nearest, wearer_.normals), Vec3(0));
    const bool is_aligned = std::abs(glm::dot(normal, normals_[point])) > kLeastAlignment;
    if (!is_aligned && nearest->distance > kOnTheSkin * wearer_.height) return {};
    const float blend = is_under_skirt(heaviest_corner(*nearest))
                            ? kSkirtBlend * wearer_.height + 3 * nearest->distance
                            : kSharpestBlend * wearer_.height + 0.7F * nearest->distance;
    return {*nearest, (1 - nearest->distance / reach) / (blend * blend)};
  }

 private:
  [[nodiscard]] bool is_on_arm(Index skin_point) const {
    return is_of_arm(wearer_.region_at[skin_point]);
  }

  [[nodiscard]] bool is_on_head(Index skin_point) const {
    return wearer_.region_at[skin_point] == BodyRegion::kHead;
  }

  [[nodiscard]] float distance_to_cloth(const Ray& ray, float reach) const {
    return first_hit_within(ray, reach, tree_, garment_.points, any_triangle);
  }

  /// Returns whether cloth lies all round the arm there, wherever the arm is not joined to the
  /// trunk. A cape or a skirt has the trunk between it and the arm on one side.
  [[nodiscard]] bool is_in_sleeve(Index skin_point) const {
    const auto [centre, way] = wearer_.limb_at[skin_point];
    const float reach = kWidestSleeve * wearer_.height;
    int open_sides = 0;
    for (const Vec3& spoke : spokes_around(unit_or(way, Vec3(1, 0, 0)))) {
      const Ray ray{centre, spoke};
      const float to_cloth = distance_to_cloth(ray, reach);
      float to_arm = kInfinity;
      float to_trunk = kInfinity;
      for (float* own : {&to_arm, &to_trunk}) {
        *own = first_hit_within(
            ray, std::min(to_cloth, reach), *wearer_.tree, wearer_.surface.points,
            [&](const Triangle& each) { return is_on_arm(each[0]) == (own == &to_arm); });
      }
      const bool is_joined = to_trunk < to_arm;
      if (!is_joined && (to_cloth == kInfinity || to_trunk < to_cloth)) ++open_sides;
      if (open_sides > 1) return false;
    }
    return true;
  }

  /// Returns whether the point is on a leg, below the crotch, with no cloth between the two legs.
  [[nodiscard]] bool is_under_skirt(Index skin_point) const {
    const BodyRegion region = wearer_.region_at[skin_point];
    if (region != BodyRegion::kLeg && region != BodyRegion::kFoot) return false;
    const auto [centre, way] = wearer_.limb_at[skin_point];
    const Ray ray{centre, unit_or(way, Vec3(1, 0, 0))};
    const float reach = glm::length(way);
    return distance_to_cloth(ray, reach) == kInfinity &&
           first_hit_within(ray, reach, *wearer_.tree, wearer_.surface.points, any_triangle) <
               kInfinity;
  }

  const WearerBody& wearer_;
  const Surface& garment_;
  TriangleTree tree_;
  std::vector<Vec3> normals_;
};

}  // namespace

std::vector<SkinMatch> match_to_skin(const WearerBody& wearer, const Surface& garment) {
  std::vector<SkinMatch> matches(garment.points.size());
  if (garment.triangles.empty()) return matches;
  const SkinMatcher matcher(wearer, garment);
#pragma omp parallel for schedule(dynamic, 256)
  for (std::size_t point = 0; point < matches.size(); ++point) {
    matches[point] = matcher.match(point);
  }
  return matches;
}

}  // namespace clothbake
