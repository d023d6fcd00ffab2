#include "core/cloth/schedule.h"

#include <omp.h>

#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

#include "core/base/processor.h"

namespace clothbake {
namespace {

/// How many passes a node has done. On a cache line of its own, since other threads watch it.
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

}  // namespace

void run_passes(const Partition& partition, std::size_t passes, Throttle& throttle,
                const std::function<void(std::size_t, std::size_t)>& work) {
  const std::size_t parts = part_count(partition);
  if (parts == 1) {
    for (std::size_t pass = 0; pass < passes; ++pass) work(1, pass);
    return;
  }

  std::vector<Progress> progress(2 * parts);
  const int team = throttle.threads(threads_for(parts, 1));
  const auto start = std::chrono::steady_clock::now();
#pragma omp parallel num_threads(team)
  {
    const auto thread = static_cast<std::size_t>(omp_get_thread_num());
    const auto threads = static_cast<std::size_t>(omp_get_num_threads());
    for (std::size_t pass = 0; pass < passes; ++pass) {
      wait_for(progress[1], pass);
      // A thread keeps to its own parts, and takes each seam whose second half it has just done.
      for (std::size_t part = parts * thread / threads; part < parts * (thread + 1) / threads;
           ++part) {
        for (std::size_t node = parts + part;; node /= 2) {
          work(node, pass);
          progress[node].passes.store(pass + 1, std::memory_order_release);
          if (node == 1 || node % 2 == 0) break;
          wait_for(progress[node - 1], pass + 1);
        }
      }
    }
  }
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  throttle.record(team, static_cast<double>(passes), seconds.count());
}

}  // namespace clothbake
