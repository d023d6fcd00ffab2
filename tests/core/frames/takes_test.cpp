#include "core/frames/takes.h"

#include "tests/support/support.h"

namespace clothbake::test {
namespace {

Scene with_clips(std::vector<Clip> clips) { return {.clips = std::move(clips)}; }

}  // namespace

TEST_CASE("frames are at min(k / fps, duration)") {
  const auto times = [](double duration) {
    return plan_takes(with_clips({{"A", duration}}), {.fps = 4})[0].times;
  };
  CHECK(times(0) == std::vector{0.0});
  CHECK(times(0.5) == std::vector{0.0, 0.25, 0.5});
  CHECK(times(0.50001) == std::vector{0.0, 0.25, 0.5});
  CHECK(times(0.6) == std::vector{0.0, 0.25, 0.5, 0.6});
}

TEST_CASE("start, end and duration choose the frames") {
  const Scene scene = with_clips({{"A", 2.0}});
  const Take part = plan_takes(scene, {.fps = 4, .start = 0.5, .end = 1.1})[0];
  CHECK(part.times == std::vector{0.0, 0.25, 0.5, 0.75, 1.0});
  CHECK(part.first_written == 2);
  CHECK(plan_takes(scene, {.fps = 4, .end = 9})[0].times.back() == 2);
  CHECK(plan_takes(scene, {.fps = 4, .duration = 3})[0].times.size() == 13);
  CHECK_THAT(error_of(Fault::kUsage, [&] { plan_takes(scene, {.start = 3}); }),
             Contains("its last is at 2 s"));
}

TEST_CASE("clips are chosen by name or pattern, and must be when there are several") {
  const Scene scene = with_clips({{"Run", 1.0}, {"Idle", 1.0}, {"Run_Fast", 1.0}});
  CHECK(plan_takes(scene, {.clips = {"Run*", "Run"}}).size() == 2);
  CHECK_THAT(error_of(Fault::kUsage, [&] { plan_takes(scene, {}); }), Contains("--clip"));
  CHECK_THAT(error_of(Fault::kUsage, [&] { plan_takes(scene, {.clips = {"idel"}}); }),
             Contains("\"Idle\""));
}

TEST_CASE("a clip of absurd length is refused") {
  CHECK_THAT(error_of(Fault::kInput,
                      [] {
                        plan_takes(with_clips({{"A", 1e30}}), {});
                      }),
             Contains("limit"));
}

}  // namespace clothbake::test
