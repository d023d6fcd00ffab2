#include "core/cloth/throttle.h"

#include <algorithm>

namespace clothbake {
namespace {

constexpr int kMostThreads = 1 << 16;
constexpr double kWaking =
    0.005;  ///< Seconds that threads may lose at first, since they have slept.
constexpr double kLongestLead = 0.05;  ///< Seconds.

/// After a loss of time, this many times as long goes by before it is risked again.
constexpr double kPatience = 10.0;

/// Seconds for which OpenMP's threads go on spinning after a try, at the cost of other processes.
/// It counts once for each loss in a row, up to so many.
constexpr double kIdleSpinning = 0.01;
constexpr int kMostLosses = 4;

}  // namespace

int Throttle::threads(int most) const { return std::min(limit_, most); }

void Throttle::record(int threads, double passes, double seconds) {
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
