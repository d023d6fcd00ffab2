#include "core/geometry/enclose.h"

#include <glm/vec2.hpp>

#include "core/base/statistics.h"

namespace clothbake {
namespace {

constexpr double kOutliers = 0.03;
constexpr float kRoundEnough = 1.25F;  ///< Width over depth.

/// Returns the points' principal axis, restricted to be perpendicular to `across` unless that is 0.
Vec3 main_direction(std::span<const Vec3> points, const Vec3& across) {
  DVec3 mean(0.0);
  for (const Vec3& point : points) mean += DVec3(point) / static_cast<double>(points.size());
  glm::dmat3 spread(0.0);
  for (const Vec3& point : points) {
    DVec3 arm = DVec3(point) - mean;
    arm -= DVec3(across) * glm::dot(arm, DVec3(across));
    for (int axis = 0; axis < 3; ++axis) spread[axis] += arm * arm[axis];
  }
  // Squared again and again, the matrix keeps only its largest eigenvector.
  for (int i = 0; i < 12 && spread[0].x + spread[1].y + spread[2].z > 0; ++i) {
    spread /= spread[0].x + spread[1].y + spread[2].z;
    spread *= spread;
  }
  const Vec3 diagonal(spread[0].x, spread[1].y, spread[2].z);
  return unit_or(spread[longest_axis({Vec3(0), diagonal})],
                 across == Vec3(0) ? Vec3(0, 1, 0) : any_tangent(across));
}

/// Returns the bounding box of the points, without outliers.
Bounds core_of(std::span<const Vec3> points) {
  Bounds box;
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<float> values;
    for (const Vec3& point : points) values.push_back(point[axis]);
    box.min[axis] = quantile(values, kOutliers / 3);
    box.max[axis] = quantile(values, 1 - kOutliers / 3);
  }
  return box;
}

/// Fits one capsule to `points`, whose long axis is X. `side` is 0 for a round limb, or -1 or 1 for
/// the -Y or +Y half of a flat one.
Capsule enclose(std::span<const Vec3> points, float side) {
  const Bounds whole = core_of(points);
  const float length = std::max(whole.max.x - whole.min.x, 1e-6F);
  // The axis goes through the middles of the two halves; for a flat limb, of one side of them.
  std::array<Vec3, 2> middles{};
  for (std::size_t half = 0; half < 2; ++half) {
    std::vector<Vec3> own;
    std::ranges::copy_if(points, std::back_inserter(own), [&](const Vec3& point) {
      return (point.x > whole.min.x + length / 2) == (half == 1);
    });
    const Bounds box = own.empty() ? whole : core_of(own);
    const Vec3 size = box.max - box.min;
    middles[half] =
        (box.min + box.max) / 2.0F + Vec3(0, side * std::max(size.y - size.z, 0.0F) / 2, 0);
    middles[half].x = whole.min.x + length * (half == 1 ? 0.75F : 0.25F);
  }
  const Vec3 axis = glm::normalize(middles[1] - middles[0]);
  const Vec3 origin = (middles[0] + middles[1]) / 2.0F;

  // Each point as how far along the axis it is, and how far from it.
  std::vector<glm::vec2> profile;
  std::array<std::vector<float>, 2> radii;
  for (const Vec3& point : points) {
    const float along = glm::dot(point - origin, axis);
    const Vec3 arm = point - origin - axis * along;
    if (arm.y * side < 0) continue;
    radii[along > 0 ? 1 : 0].push_back(profile.emplace_back(along, glm::length(arm)).y);
  }
  const float slope =
      std::clamp((quantile(radii[1], 0.75) - quantile(radii[0], 0.75)) / (length / 2), -0.5F, 0.5F);
  std::vector<float> widths;
  widths.reserve(profile.size());
  for (const glm::vec2& each : profile) widths.push_back(each.y - slope * each.x);
  const float width = quantile(widths, 1 - kOutliers);
  const auto radius_at = [&](float along) { return std::max(width + slope * along, width / 4); };

  // Pull the ends in as far as their spheres still contain the points.
  std::vector<float> lows;
  std::vector<float> highs;
  for (const glm::vec2& each : profile) {
    const float radius = 1.015F * radius_at(each.x);
    const float room = std::sqrt(std::max(radius * radius - each.y * each.y, 0.0F));
    lows.push_back(each.x + room);
    highs.push_back(each.x - room);
  }
  float low = quantile(lows, kOutliers / 3);
  float high = quantile(highs, 1 - kOutliers / 3);
  if (low > high) low = high = (low + high) / 2;
  return {origin + axis * low, origin + axis * high, radius_at(low), radius_at(high)};
}

std::vector<Vec3> along_axes(std::span<const Vec3> points, const Turn& axes) {
  std::vector<Vec3> turned(points.size());
  std::ranges::transform(points, turned.begin(), [&](const Vec3& point) { return point * axes; });
  return turned;
}

}  // namespace

LimbAxes limb_axes(std::span<const Vec3> points) {
  const Vec3 along = main_direction(points, Vec3(0));
  const Vec3 across = main_direction(points, along);
  const Turn axes(along, across, glm::cross(along, across));
  const Bounds box = core_of(along_axes(points, axes));
  const bool is_flat = box.max.y - box.min.y > kRoundEnough * (box.max.z - box.min.z);
  return {axes, is_flat ? 2U : 1U};
}

Capsule enclose_along(std::span<const Vec3> points, const LimbAxes& limb, std::size_t part) {
  const float side = limb.parts == 1 ? 0.0F : 2 * static_cast<float>(part) - 1;
  Capsule capsule = enclose(along_axes(points, limb.axes), side);
  capsule.from = limb.axes * capsule.from;
  capsule.to = limb.axes * capsule.to;
  return capsule;
}

std::vector<Capsule> enclose_in_capsules(std::span<const Vec3> points) {
  const LimbAxes limb = limb_axes(points);
  std::vector<Capsule> capsules(limb.parts);
  for (std::size_t part = 0; part < limb.parts; ++part) {
    capsules[part] = enclose_along(points, limb, part);
  }
  return capsules;
}

std::vector<Vec3> outermost(std::span<const Vec3> points) {
  std::vector<Vec3> found;
  for (int i = 0; i < 27; ++i) {
    const Vec3 direction(glm::ivec3(i % 3, i / 3 % 3, i / 9) - 1);
    const Vec3 furthest =
        std::ranges::max(points, {}, [&](const Vec3& each) { return glm::dot(each, direction); });
    if (std::ranges::count(found, furthest) == 0) found.push_back(furthest);
  }
  return found;
}

}  // namespace clothbake
