// Finds each point's best four weights, for bones whose transforms are given.
#pragma once

#include "core/decomposition/examples.h"

namespace clothbake {

class WeightSolver {
 public:
  /// It copies the frames' points. `rest` must outlive it.
  WeightSolver(const RestPoints& rest, std::span<const ExampleFrame> frames);

  /// Improves the weights for the bones of `frames`. A point chooses among its own bones and its
  /// neighbours' and, if `looks_afar`, those that would move it best alone.
  void solve(std::span<const ExampleFrame> frames, bool looks_afar, Decomposition& decomposition);

  /// Returns each point's squared error, summed over the frames, after the last `solve`.
  [[nodiscard]] std::span<const double> errors() const { return errors_; }

 private:
  struct Choice;

  [[nodiscard]] Choice choice_for(Index point, std::span<const ExampleFrame> frames,
                                  bool looks_afar, const Decomposition& decomposition) const;
  void measure(Index point, std::vector<float>& misses, Choice& choice) const;

  const RestPoints& rest_;
  std::size_t stride_;         ///< The number of frames, padded for vector instructions.
  std::vector<float> points_;  ///< By point, axis and frame.
  std::vector<float> bones_;   ///< By bone, axis, column and frame.
  std::vector<double> errors_;
};

}  // namespace clothbake
