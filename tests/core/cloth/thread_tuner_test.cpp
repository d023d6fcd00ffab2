#include "core/cloth/thread_tuner.h"

#include "tests/support/support.h"

namespace clothbake::test {
namespace {

/// The seconds that 2,000 runs take, if `cost` says how long one does on so many threads.
double total_seconds(const std::function<double(int threads, int run)>& cost) {
  ThreadTuner tuner;
  double total = 0;
  for (int run = 0; run < 2000; ++run) {
    const int threads = tuner.threads(8);
    tuner.record(threads, 36, cost(threads, run));
    total += cost(threads, run);
  }
  return total;
}

}  // namespace

TEST_CASE("the throttle comes near the best thread count on an idle or a crowded machine") {
  const int free_cores = GENERATE(1, 2, 8);
  const double total =
      total_seconds([&](int threads, int) { return threads > free_cores ? 0.1 : 0.004 / threads; });
  CHECK(total < 1.2 * 2000 * 0.004 / free_cores);
}

TEST_CASE("the throttle rides out a hiccup") {
  const double total = total_seconds(
      [](int threads, int run) { return 0.004 / threads + (run % 100 == 99 ? 0.02 : 0); });
  CHECK(total < 1.02 * (2000 * 0.004 / 8 + 20 * 0.02));
}

}  // namespace clothbake::test
