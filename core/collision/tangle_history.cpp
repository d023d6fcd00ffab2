#include "core/collision/tangle_history.h"

#include <algorithm>

namespace clothbake {
namespace {

constexpr std::size_t kStepsBetweenSearches = 4;

// Ages, in seconds.
constexpr float kYoungest = 0.1F;    ///< The least at a crossing.
constexpr float kFadeStart = 0.25F;  ///< Recovery slows down from here, and ends at `kFadeEnd`.
constexpr float kFadeEnd = 0.4F;
constexpr float kOldest = 0.6F;

constexpr float kFallRate = 0.5F;  ///< Seconds of age that are lost in a second without a crossing.

}  // namespace

bool TangleHistory::may_be_tangled(std::span<const Index> points) const {
  return steps_ % kStepsBetweenSearches == 0 ||
         std::ranges::any_of(points, [&](Index point) { return was_crossed_[point]; });
}

void TangleHistory::add_step(float seconds, std::span<const TangleState> states) {
  ++steps_;
  for (std::size_t point = 0; point < ages_.size(); ++point) {
    was_crossed_[point] = states[point] != TangleState::kClear;
    float& age = ages_[point];
    age = states[point] == TangleState::kRecovered ? std::clamp(age + seconds, kYoungest, kOldest)
                                                   : std::max(age - kFallRate * seconds, 0.0F);
  }
}

float recovery_share(float age) {
  return std::clamp((kFadeEnd - age) / (kFadeEnd - kFadeStart), 0.0F, 1.0F);
}

}  // namespace clothbake
