// Solves for smooth values on a graph that stay near given ones where those are trusted.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// Draws the values at two points together.
struct Coupling {
  Index a = 0;
  Index b = 0;
  double strength = 0.0;
};

/// Minimises the sum of `strength * (x[a] - x[b])^2` over the couplings, and of
/// `screening * (x - given)^2` over the points. It is factorised once, and solved for many `given`.
class ScreenedPoisson {
 public:
  /// Each connected set of points needs some screening above 0.
  ScreenedPoisson(std::span<const Coupling> couplings, std::vector<double> screening);
  ScreenedPoisson(const ScreenedPoisson&) = delete;
  ScreenedPoisson& operator=(const ScreenedPoisson&) = delete;
  ~ScreenedPoisson();

  [[nodiscard]] std::vector<double> solve(std::vector<double> given) const;

 private:
  struct Factors;

  std::vector<double> screening_;
  std::unique_ptr<Factors> factors_;
};

}  // namespace clothbake
