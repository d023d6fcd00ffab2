#include "core/pack/weight_track.h"

#include "tests/support/support.h"

namespace clothbake::test {

TEST_CASE("weights are linear between keys, count as 0 where unlisted, and hold beyond the ends") {
  using Weights = std::map<Index, float>;
  const WeightTrack track{{1, 3}, {{0, {{0, 2.0F}, {1, 1.0F}}}, {1, {{0, 0.5F}, {2, 1.0F}}}}};
  CHECK(weights_at(track, 1.5F) == Weights{{0, 1.625F}, {1, 0.75F}, {2, 0.25F}});
  CHECK(weights_at(track, 0) == Weights{{0, 2.0F}, {1, 1.0F}});
  CHECK(weights_at(track, 4) == Weights{{0, 0.5F}, {2, 1.0F}});
}

TEST_CASE("a weight that is the same at two keys is exactly that between them") {
  Random random(0);
  for (int i = 0; i < 100; ++i) {
    const float weight = random.between(0, 1);
    const WeightTrack track{{0, 1}, {{0, {{0, weight}}}, {1, {{0, weight}}}}};
    REQUIRE(weights_at(track, random.between(0, 1)).at(0) == weight);
  }
}

}  // namespace clothbake::test
