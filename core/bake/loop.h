#pragma once

#include "core/bake/wardrobe.h"

namespace clothbake {

/// How well a loop closes. Lengths are metres.
struct Seam {
  std::size_t cycles = 0;  ///< Those that were simulated before the one that is written.
  float drift = 0.0F;      ///< By how much the last of them failed to repeat.
  float error = 0.0F;  ///< The largest difference in offset between the last frame and the first.
  std::vector<Turn> turns;  ///< For each garment, from the end of a cycle to its beginning.
};

/// Makes the cloth of a take end as it begins.
///
/// Cycles are simulated until one repeats, or for a few seconds. Then the next is written, fading
/// near its end into the one before, which ends in the very state that the next began in. So
/// offsets and velocities both join.
class Loop {
 public:
  /// Runs `wardrobe` from the take's first frame to the beginning of the cycle that is to be
  /// written.
  Loop(Wardrobe& wardrobe, const Take& take);

  /// The offsets to write for `wardrobe`, which has been advanced to the next frame.
  Offsets offsets(const Wardrobe& wardrobe);

  /// Whole once the last frame has had its offsets.
  [[nodiscard]] const Seam& seam() const { return seam_; }

 private:
  const Take& take_;
  std::optional<Wardrobe> earlier_;
  Offsets first_;         ///< The first frame's, within the limits of the last frame too.
  Offsets first_change_;  ///< What that takes.
  Offsets last_change_;
  Seam seam_;
};

}  // namespace clothbake
