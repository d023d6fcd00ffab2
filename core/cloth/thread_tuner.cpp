#include "core/cloth/thread_tuner.h"

#include <omp.h>

#include <algorithm>
#include <ctime>

namespace clothbake {
namespace {

constexpr int kMostThreads = 1 << 16;
/// Seconds that threads may lose at first, while they wake up.
constexpr double kWaking = 0.005;
constexpr double kLongestLead = 0.05;  ///< The most saved time that is credited, in seconds.

/// After threads have lost time, this many times the loss passes before more are tried again.
constexpr double kPatience = 10.0;

/// Seconds for which OpenMP's threads go on spinning after a trial, at the cost of other processes.
/// It is charged once for each consecutive loss, up to `kMostLosses`.
constexpr double kIdleSpinning = 0.01;
constexpr int kMostLosses = 4;

double seconds_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

/// Sets the calling thread's number of threads for as long as it lives.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads) { omp_set_num_threads(threads); }
  ThreadLimit(const ThreadLimit&) = delete;
  ThreadLimit& operator=(const ThreadLimit&) = delete;
  ~ThreadLimit() { omp_set_num_threads(earlier_); }

 private:
  int earlier_ = omp_get_max_threads();
};

}  // namespace

int ThreadTuner::threads(int most) const { return std::min(limit_, most); }

void ThreadTuner::run(int most, const std::function<double()>& work) {
  const int team = threads(std::min(most, omp_get_max_threads()));
  const ThreadLimit limit(team);
  // One thread is timed as if it had its core to itself, which is what several have to beat.
  const clockid_t clock = team == 1 ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;
  const double start = seconds_on(clock);
  const double passes = work();
  record(team, passes, seconds_on(clock) - start);
}

void ThreadTuner::record(int threads, double passes, double seconds) {
  if (threads == 1) alone_ = seconds / passes;
  if (threads > 1) lead_ = std::min(lead_ + alone_ * passes - seconds, kLongestLead);
  if (threads > 1 && lead_ == kLongestLead) losses_ = 0;
  until_more_ -= seconds;
  if (lead_ < 0) {
    limit_ = threads / 2;
    until_more_ = std::max(until_more_, 0.0) + kPatience * (kIdleSpinning * losses_ - lead_);
    losses_ = std::min(losses_ + 1, kMostLosses);
    lead_ = 0;
  } else if (until_more_ <= 0) {
    limit_ = std::min(2 * threads, kMostThreads);
    if (threads == 1) lead_ = kWaking;
  }
}

}  // namespace clothbake
