#include "core/geometry/triangulate.h"

#include <numeric>

namespace clothbake {
namespace {

/// Clipping gives up after testing so many corners against ears, and takes the rest to be convex.
constexpr std::size_t kMostEarTests = 50'000'000;
/// Up to this size, each search starts at the first corner, so that a convex polygon gives a fan.
constexpr std::size_t kSmallPolygon = 64;

bool is_ear(std::span<const Vec3> corners, std::span<const Index> left, const Triangle& ear,
            const Vec3& normal) {
  const auto turn = [&](Index a, Index b, Index c) {
    return glm::dot(glm::cross(corners[b] - corners[a], corners[c] - corners[a]), normal);
  };
  const auto lies_in_it = [&](Index other) {
    const auto is_there = [&](Index own) { return corners[own] == corners[other]; };
    return turn(ear[0], ear[1], other) >= 0 && turn(ear[1], ear[2], other) >= 0 &&
           turn(ear[2], ear[0], other) >= 0 && std::ranges::none_of(ear, is_there);
  };
  return turn(ear[0], ear[1], ear[2]) > 0 && std::ranges::none_of(left, lies_in_it);
}

}  // namespace

std::vector<Triangle> triangulate(std::span<const Vec3> corners) {
  Vec3 normal(0);
  for (std::size_t i = 2; i < corners.size(); ++i) {
    normal += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  }
  std::vector<Index> left(corners.size());
  std::iota(left.begin(), left.end(), 0);
  std::vector<Triangle> triangles;
  std::size_t tip = 1;
  std::size_t misses = 0;
  for (std::size_t tests = 0; left.size() > 3 && misses < left.size() && tests < kMostEarTests;
       tests += left.size()) {
    const std::size_t count = left.size();
    const Triangle ear{left[(tip + count - 1) % count], left[tip % count], left[(tip + 1) % count]};
    if (!is_ear(corners, left, ear, normal)) {
      ++tip;
      ++misses;
      continue;
    }
    triangles.push_back(ear);
    std::erase(left, ear[1]);
    tip = count > kSmallPolygon ? tip % count + 1 : 1;
    misses = 0;
  }
  for (std::size_t i = 2; i < left.size(); ++i) {
    triangles.push_back({left[0], left[i - 1], left[i]});
  }
  return triangles;
}

}  // namespace clothbake
