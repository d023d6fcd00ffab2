#include "core/cloth/schedule.h"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

#include "core/base/processor.h"

namespace clothbake {
namespace {

/// How many passes a band has done. On a cache line of its own, since other threads watch it.
struct alignas(64) Progress {
  std::atomic<std::size_t> passes{0};
};

/// Waits are microseconds long, too short to sleep through. But on a crowded machine the thread
/// waited for may need this very core, so the spinning soon gives way.
void wait_for(const Progress& progress, std::size_t passes) {
  constexpr int kSpinsBeforeYielding = 2000;
  for (int spins = 0; progress.passes.load(std::memory_order_acquire) < passes;) {
    if (spins < kSpinsBeforeYielding) {
      ++spins;
    } else {
      std::this_thread::yield();
    }
  }
}

/// The slots that a wave may cover: about 7 MB, which the last cache of most processors holds.
constexpr std::size_t kSlotsInWave = 20'000;

/// One thread's range of bands. Neighbouring threads run their waves in opposite directions, so
/// that they reach their common border at the same time.
struct Share {
  std::size_t first;
  std::size_t count;
  bool is_reversed;
};

class Waves {
 public:
  Waves(const Partition& partition, std::size_t passes,
        const std::function<void(std::size_t, std::size_t)>& work)
      : work_(work), passes_(passes), progress_(band_count(partition)) {
    const std::size_t deepest =
        std::max<std::size_t>(kSlotsInWave / (std::size_t{2} * partition.band_starts[1]), 1);
    const std::size_t waves = (passes + deepest - 1) / deepest;
    depth_ = (passes + waves - 1) / waves;
  }

  /// A turn is half a pass: that of the even bands, or that of the odd ones.
  void run(const Share& share) {
    for (std::size_t start = 0; start < passes_; start += depth_) {
      const std::size_t turns = 2 * std::min(depth_, passes_ - start);
      for (std::size_t front = 0; front + 1 < share.count + turns; ++front) {
        for (std::size_t turn = front < share.count ? 0 : front + 1 - share.count;
             turn < turns && turn <= front; ++turn) {
          const std::size_t place = front - turn;
          const std::size_t band =
              share.first + (share.is_reversed ? share.count - 1 - place : place);
          if (band % 2 == turn % 2) take_turn(band, start + turn / 2);
        }
      }
    }
  }

 private:
  void take_turn(std::size_t band, std::size_t pass) {
    if (band > 0) wait_for(progress_[band - 1], pass + band % 2);
    if (band + 1 < progress_.size()) wait_for(progress_[band + 1], pass + band % 2);
    work_(band, pass);
    progress_[band].passes.store(pass + 1, std::memory_order_release);
  }

  const std::function<void(std::size_t, std::size_t)>& work_;
  std::size_t passes_;
  std::size_t depth_;  ///< Passes in a wave.
  std::vector<Progress> progress_;
};

}  // namespace

void run_passes(const Partition& partition, std::size_t passes, ThreadTuner& tuner,
                const std::function<void(std::size_t, std::size_t)>& work) {
  const std::size_t pairs = band_count(partition) / 2;
  if (pairs == 0) {
    for (std::size_t pass = 0; pass < passes; ++pass) work(0, pass);
    return;
  }

  Waves waves(partition, passes, work);
  tuner.run(threads_for(pairs, 1), [&] {
#pragma omp parallel
    {
      const auto thread = static_cast<std::size_t>(omp_get_thread_num());
      const auto threads = static_cast<std::size_t>(omp_get_num_threads());
      const std::size_t first = 2 * (pairs * thread / threads);
      waves.run({first, 2 * (pairs * (thread + 1) / threads) - first, thread % 2 == 1});
    }
    return static_cast<double>(passes);
  });
}

}  // namespace clothbake
