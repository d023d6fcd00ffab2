// Remembers from step to step where a cloth has been tangled. Recovery is gentler there: a crossing
// that stays at the same points is held by a pinch or a limit, and pushing on would only shake it.
#pragma once

#include <span>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// Says what a step did with a point.
enum class TangleState : std::uint8_t { kClear, kLeftCrossed, kRecovered };

class TangleHistory {
 public:
  explicit TangleHistory(std::size_t points = 0)
      : ages_(points, 0.0F), was_crossed_(points, false) {}

  /// Returns each point's age, in seconds. It rises while the point is being recovered, and then
  /// falls back to 0.
  [[nodiscard]] std::span<const float> ages() const { return ages_; }

  /// Returns whether to look for crossings around the `points` in this step. That is seldom done
  /// where there have been none.
  [[nodiscard]] bool may_be_tangled(std::span<const Index> points) const;

  /// Adds a step. `states` starts with an entry for each point.
  void add_step(float seconds, std::span<const TangleState> states);

 private:
  std::vector<float> ages_;
  std::vector<bool> was_crossed_;
  std::size_t steps_ = 0;
};

/// Returns the share of its speed that a recovery keeps at a point of this age.
float recovery_share(float age);

}  // namespace clothbake
