#include "core/collision/distant_pairs.h"

#include "core/geometry/nearest.h"
#include "tests/support/support.h"

namespace clothbake::test {
namespace {

/// Holds vertices that each lie near a face of their own, far from it in the bind shape.
struct ScatteredPairs {
  static constexpr Index kCount = 300;
  static constexpr float kGap = 0.01F;  ///< Twice the default thickness.

  explicit ScatteredPairs(Random& random) {
    scene.bodies.resize(2);
    scene.patches = {{.body = 0}, {.body = 1}};
    for (Index first = 0; first < 4 * kCount; first += 4) {
      pairs.push_back({{first, first + 1, first + 2, first + 3}, {0, 1}, PairKind::kVertexFace});
      for (Index i = 0; i < 4; ++i) {
        scene.before.push_back(random.vector(0.03F));
        scene.rest.emplace_back(i == 0 ? 1 : 0);
      }
    }
    scene.before.emplace_back(0);
    scene.rest.emplace_back(0);
    scene.now = scene.before;
    scene.has_strayed.resize(scene.rest.size(), 0);
  }

  [[nodiscard]] float distance(const FeaturePair& pair) const {
    const auto [point, a, b, c] = points_at(scene.now, pair.points);
    return glm::distance(glm::mat3(a, b, c) * nearest_on_triangle(point, a, b, c), point);
  }

  ContactScene scene;
  std::vector<FeaturePair> pairs;
};

std::ptrdiff_t times_listed(const FeaturePair& pair, std::span<const FeaturePair> list) {
  return std::ranges::count(list, pair.points, &FeaturePair::points);
}

TEST_CASE("A distant pair is handed over once, before its vertex comes within the gap") {
  Random random(GENERATE(1, 2, 3));
  ScatteredPairs all(random);
  DistantPairs watched;
  std::vector<FeaturePair> near;
  watched.add(all.scene, all.pairs, near);
  for (const FeaturePair& pair : all.pairs) {
    CHECK(times_listed(pair, near) ==
          (all.distance(pair) <= ScatteredPairs::kGap + kLeastLeeway ? 1 : 0));
  }
  const std::size_t at_first = near.size();
  for (int step = 0; step < 20; ++step) {
    for (const FeaturePair& pair : all.pairs) {
      all.scene.now[pair.points[0]] += random.vector(0.002F);
    }
    watched.take_near(all.scene, near);
    for (const FeaturePair& pair : all.pairs) {
      CHECK(times_listed(pair, near) <= 1);
      if (all.distance(pair) < ScatteredPairs::kGap) CHECK(times_listed(pair, near) == 1);
    }
  }
  CHECK(near.size() > at_first + 10);
  CHECK(near.size() < ScatteredPairs::kCount / 2);
}

TEST_CASE("A vertex that leaps through its face is handed over, unless it has strayed") {
  Random random(4);
  ScatteredPairs all(random);
  DistantPairs watched;
  std::vector<FeaturePair> near;
  watched.add(all.scene, all.pairs, near);
  const std::vector<FeaturePair> at_first = std::exchange(near, {});
  for (const FeaturePair& pair : all.pairs) {
    const auto [point, a, b, c] = points_at(all.scene.now, pair.points);
    all.scene.now[pair.points[0]] = (a + b + c) / 1.5F - point;
    all.scene.has_strayed[pair.points[2]] = pair.points[0] % 3 == 0 ? 1 : 0;
  }
  watched.remove_strays(all.scene);
  watched.take_near(all.scene, near);
  for (const FeaturePair& pair : all.pairs) {
    const bool is_watched = times_listed(pair, at_first) == 0 && !has_stray(all.scene, pair);
    CHECK(times_listed(pair, near) == (is_watched ? 1 : 0));
  }
}

}  // namespace
}  // namespace clothbake::test
