#include "core/collision/proximity.h"

#include "core/geometry/nearest.h"
#include "tests/support/support.h"

namespace clothbake::test {
namespace {

using PairPlaces = std::array<Vec3, 5>;  ///< The last is the spare point.

struct MeasuredPair {
  float room = 0.0F;
  std::vector<NearPair> near;
};

/// Measures one pair that was modelled far apart.
MeasuredPair measure_one(PairKind kind, float thickness, const PairPlaces& before,
                         const PairPlaces& now) {
  PairPlaces rest = now;
  rest[0] += Vec3(0, 0, 100);
  if (kind == PairKind::kEdgeEdge) rest[1] += Vec3(0, 0, 100);
  MeasuredPair found;
  measure_pairs(std::array{FeaturePair{{0, 1, 2, 3}, {thickness}, kind}}, std::array<Index, 1>{0},
                {rest, before, now}, {&found.room, 1}, found.near);
  return found;
}

TEST_CASE("A vertex is pushed away from the nearest place on a face") {
  Random random(GENERATE(1U, 2U, 3U));
  for (int trial = 0; trial < 100; ++trial) {
    const PairPlaces at{random.vector(2),
                        {0, 0, 0},
                        Vec3(1, 0, 0) + random.vector(0.3F),
                        Vec3(0, 1, 0) + random.vector(0.3F)};
    const Vec3 weights = nearest_on_triangle(at[0], at[1], at[2], at[3]);
    const Vec3 offset = at[0] - (at[1] * weights.x + at[2] * weights.y + at[3] * weights.z);
    const auto [room, near] = measure_one(PairKind::kVertexFace, 10, at, at);
    REQUIRE(near.size() == 1);
    CHECK(glm::distance(near[0].weights, Vec4(1, -weights)) < 1e-4);
    CHECK(glm::distance(near[0].normal, glm::normalize(offset)) < 1e-3);
    CHECK(room == Approx(std::max(glm::length(offset) - kHardShare * 10, 0.0F)).margin(1e-4));
  }
}

TEST_CASE("Two edges are near where they cross within their gap") {
  const PairPlaces at{{{-1, 0, 3}, {3, 0, 3}, {0, -2, 0}, {0, 2, 0}}};
  const std::vector<NearPair> near = measure_one(PairKind::kEdgeEdge, 4, at, at).near;
  REQUIRE(near.size() == 1);
  CHECK(glm::distance(near[0].normal, Vec3(0, 0, 1)) < 1e-6);
  CHECK(glm::distance(near[0].weights, Vec4(0.75, 0.25, -0.5, -0.5)) < 1e-6);
  CHECK(measure_one(PairKind::kEdgeEdge, 2, at, at).near.empty());
}

TEST_CASE("A vertex is pushed back if it went through a face, and not if it went round") {
  const auto moved_down_at = [](float x) {
    return measure_one(PairKind::kVertexFace, 0.005F,
                       {{{x, 0.2, 1}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}}},
                       {{{x, 0.2, -1}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}}});
  };
  REQUIRE(moved_down_at(0.2F).near.size() == 1);
  CHECK(moved_down_at(0.2F).near[0].normal.z == Approx(1));
  CHECK(moved_down_at(-0.2F).near.empty());
}

}  // namespace
}  // namespace clothbake::test
