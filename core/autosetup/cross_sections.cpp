#include "core/autosetup/cross_sections.h"

#include <numbers>

#include "core/base/portable_math.h"
#include "core/base/statistics.h"

namespace clothbake {

float coverage(const RayFan& fan) {
  return 1 -
         static_cast<float>(std::ranges::count(fan, kInfinity)) / static_cast<float>(fan.size());
}

float radius_of(const RayFan& fan, double share) {
  return quantile({fan.begin(), fan.end()}, share);
}

CrossSections::CrossSections(const CharacterSurface& character, std::span<const Triangle> triangles,
                             BodyAxis axis, float spacing)
    : axis_(std::move(axis)), spacing_(spacing) {
  empty_.fill(kInfinity);
  const Vec3 first = any_tangent(axis_.direction);
  const Vec3 second = glm::cross(axis_.direction, first);
  for (std::size_t i = 0; i < rays_.size(); ++i) {
    // The rays are turned a little, so that none runs along a symmetric mesh's middle seam.
    constexpr double kPi = std::numbers::pi;
    const double angle =
        2 * kPi * (static_cast<double>(i) + 0.1) / static_cast<double>(rays_.size()) - kPi;
    rays_[i] = first * static_cast<float>(portable::sin(kPi / 2 - std::abs(angle))) +
               second * static_cast<float>(portable::sin(angle));
  }
  for (const auto& [a, b, c] : triangles) {
    const std::vector<Vec3>& points = character.surface.points;
    const std::array corners{points[a], points[b], points[c]};
    const auto level_of = [&](const Vec3& point) {
      constexpr float kFurthestLevel = 1000;
      const float along = glm::dot(point - axis_.joints.front(), axis_.direction);
      return std::clamp(along / spacing_, -kFurthestLevel, kFurthestLevel);
    };
    const auto [low, high] =
        std::minmax({level_of(points[a]), level_of(points[b]), level_of(points[c])});
    for (auto level = static_cast<int>(std::ceil(low)); static_cast<float>(level) <= high;
         ++level) {
      cut(corners, level, character.piece_at[a]);
    }
  }
}

void CrossSections::cut(const std::array<Vec3, 3>& corners, int level, Index piece) {
  const Vec3 centre = centre_beside(
      axis_, axis_.joints.front() + axis_.direction * (static_cast<float>(level) * spacing_));
  std::array<Vec3, 2> ends{};
  std::size_t count = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 from = corners[i] - centre;
    const Vec3 to = corners[(i + 1) % 3] - centre;
    const float from_height = glm::dot(from, axis_.direction);
    const float to_height = glm::dot(to, axis_.direction);
    if ((from_height < 0) == (to_height < 0)) continue;
    ends[count++] = glm::mix(from, to, from_height / (from_height - to_height));
  }
  if (count < 2) return;
  const Vec3 normal = glm::cross(ends[1] - ends[0], axis_.direction);
  const std::array sides{glm::cross(axis_.direction, ends[0]),
                         glm::cross(axis_.direction, ends[1])};
  for (std::size_t ray = 0; ray < rays_.size(); ++ray) {
    if ((glm::dot(sides[0], rays_[ray]) < 0) == (glm::dot(sides[1], rays_[ray]) < 0)) continue;
    const float distance = glm::dot(ends[0], normal) / glm::dot(rays_[ray], normal);
    if (!(distance > 0)) continue;
    for (const Index owner : {piece, kNoIndex}) {
      float& nearest = fans_.try_emplace({level, owner}, empty_).first->second[ray];
      nearest = std::min(nearest, distance);
    }
  }
}

const RayFan& CrossSections::fan(const Vec3& point, Index piece) const {
  const float along = glm::dot(point - axis_.joints.front(), axis_.direction) / spacing_;
  const auto before = static_cast<int>(std::floor(std::clamp(along, -1e6F, 1e6F)));
  const RayFan* best = &empty_;
  for (const int level : {before, before + 1}) {
    const auto found = fans_.find({level, piece});
    if (found != fans_.end() && coverage(found->second) > coverage(*best)) best = &found->second;
  }
  return *best;
}

std::size_t CrossSections::ray_along(const Vec3& direction) const {
  const auto* const best = std::ranges::max_element(
      rays_, {}, [&](const Vec3& ray) { return glm::dot(ray, direction); });
  return static_cast<std::size_t>(best - rays_.begin());
}

}  // namespace clothbake
