#include "core/cloth/schedule.h"

#include "core/base/processor.h"
#include "core/geometry/adjacency.h"
#include "core/geometry/locality.h"
#include "tests/support/support.h"

namespace clothbake::test {

TEST_CASE("the triangles around a point reach into two bands at most") {
  const bool is_open = GENERATE(false, true);
  Surface surface = surface_of(is_open ? banner(90) : skirt(200, 40));
  make_local(surface);
  const Partition partition = make_partition(surface);
  REQUIRE(band_count(partition) >= 4);
  const Fans fans(surface.points.size(), surface.triangles);
  std::size_t widest = 0;
  bool is_consistent = true;
  for (Index point = 0; point < surface.points.size(); ++point) {
    is_consistent = is_consistent && partition.point_at[partition.slot_of[point]] == point;
    std::vector<std::size_t> bands;
    for (const Index triangle : fans.around(point)) {
      for (const Index corner : surface.triangles[triangle]) {
        bands.push_back(band_of(partition, partition.slot_of[corner]));
      }
    }
    widest = std::max(widest, std::ranges::max(bands) - std::ranges::min(bands) + 1);
  }
  CHECK(is_consistent);
  CHECK(widest == 2);
}

TEST_CASE("waves give what even bands and then odd ones would, on any number of threads") {
  const Index bands = GENERATE(1U, 4U, 12U, 20U);
  const std::size_t passes = GENERATE(1U, 7U, 30U);
  const int threads = GENERATE(1, 2, 5);
  Partition partition;
  for (Index band = 0; band <= bands; ++band) partition.band_starts.push_back(1600 * band);
  const auto stir = [](std::vector<std::uint64_t>& values, std::size_t band, std::size_t pass) {
    values[band] = values[band] * 31 + values[band + 1] + pass + 1;
    values[band + 1] = values[band + 1] * 17 + values[band];
  };
  std::vector<std::uint64_t> expected(bands + 1, 0);
  std::vector<std::uint64_t> found = expected;
  ThreadTuner tuner;
  for (int doubling = 1; doubling < threads; doubling *= 2) {
    tuner.record(doubling, 1, 1.0 / doubling);
  }
  for (std::size_t turn = 0; turn < 2 * passes; ++turn) {
    for (std::size_t band = turn % 2; band < bands; band += 2) stir(expected, band, turn / 2);
  }
  use_threads(threads);
  REQUIRE(tuner.threads(threads) == threads);
  run_passes(partition, passes, tuner,
             [&](std::size_t band, std::size_t pass) { stir(found, band, pass); });
  CHECK(found == expected);
}

}  // namespace clothbake::test
