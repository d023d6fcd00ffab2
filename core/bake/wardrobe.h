#pragma once

#include "core/bake/simulation.h"
#include "core/bake/takes.h"

namespace clothbake {

/// For each garment, each particle's offset from the skin.
using Offsets = std::vector<std::vector<Vec3>>;

/// All garments in one take, stepped together. A copy goes on from the same state.
class Wardrobe {
 public:
  /// Runs the pre-roll, and ends at the take's first frame. The arguments must outlive it.
  Wardrobe(const Scene& scene, std::span<const Garment> garments, const BakeSettings& settings,
           const Take& take);

  /// Steps on to a later time.
  void advance(double time);

  /// Goes back to the take's first frame, with the cloth as it is now. Returns how each was turned.
  std::vector<Turn> rewind();

  [[nodiscard]] const Moment& now() const { return now_; }
  [[nodiscard]] std::span<const Simulation> simulations() const { return simulations_; }
  [[nodiscard]] Offsets offsets() const;

  /// The frame that it is at, but with these offsets.
  Snapshot snapshot(Offsets offsets);

  /// Those since the last call, of the garment that met the most.
  std::vector<Jump> take_jumps();

 private:
  [[nodiscard]] Moment moment_at(double time) const {
    return {time, pose_at(scene_, take_.clip, time)};
  }

  const Scene& scene_;
  const BakeSettings& settings_;
  const Take& take_;
  Moment now_;
  std::vector<Simulation> simulations_;
};

}  // namespace clothbake
