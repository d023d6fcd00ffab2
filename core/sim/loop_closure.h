// Makes the cloth of a looping take end as it begins, so that the baked clip repeats seamlessly.
#pragma once

#include "core/sim/character_simulator.h"

namespace clothbake {

/// Reports how well a loop closes. Lengths are in metres.
struct LoopError {
  std::size_t cycles = 0;  ///< The number of warm-up cycles before the one that is written.
  float drift = 0.0F;      ///< The largest change in any offset over the last warm-up cycle.
  float error = 0.0F;  ///< The largest difference in offset between the last frame and the first.
  std::vector<Turn> turns;  ///< Each garment's rotation from the end of a cycle to its beginning.
};

/// Closes the loop of one take.
///
/// Warm-up cycles are simulated until one repeats, or for a few seconds. The next cycle is written,
/// and near its end it cross-fades into the last warm-up cycle, which ends in the state that the
/// written one began in. So both offsets and velocities are continuous.
class LoopClosure {
 public:
  /// Runs `simulator` from the take's first frame through the warm-up cycles, to the beginning of
  /// the cycle that is to be written. `take` must outlive this object.
  LoopClosure(CharacterSimulator& simulator, const Take& take);

  /// Returns the offsets to write for the current frame. Call it each time `simulator` has been
  /// advanced to the next frame.
  Offsets offsets(const CharacterSimulator& simulator);

  /// Returns how well the loop closes. It is complete once `offsets` has run for the last frame.
  [[nodiscard]] const LoopError& seam() const { return seam_; }

 private:
  const Take& take_;
  /// Replays the last warm-up cycle beside the written one.
  std::optional<CharacterSimulator> earlier_;
  Offsets first_;         ///< The first frame's offsets, moved within the last frame's limits too.
  Offsets first_change_;  ///< `first_` minus the first frame's simulated offsets.
  /// `first_` minus the rotated offsets at the end of the last warm-up cycle.
  Offsets last_change_;
  LoopError seam_;
};

}  // namespace clothbake
