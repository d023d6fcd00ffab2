// Steps all of a character's garments through one take, and produces the snapshots from which
// frames are built.
#pragma once

#include "core/frames/takes.h"
#include "core/sim/garment_simulator.h"

namespace clothbake {

/// Holds, for each garment, each particle's offset from the skin in metres.
using Offsets = std::vector<std::vector<Vec3>>;

/// Simulates all garments of one take together. A copy continues independently from the same state.
class CharacterSimulator {
 public:
  /// Runs the pre-roll, which ends at the take's first frame. The arguments must outlive the
  /// simulator.
  CharacterSimulator(const Scene& scene, std::span<const Garment> garments,
                     const BakeSettings& settings, const Take& take);

  /// Steps the garments forward to `time`, in seconds into the clip.
  void advance(double time);

  /// Teleports the cloth, in its current state, back to the take's first frame. Returns the
  /// rotation that was applied to each garment.
  std::vector<Turn> rewind();

  [[nodiscard]] const Moment& now() const { return now_; }
  [[nodiscard]] std::span<const GarmentSimulator> simulations() const { return simulations_; }
  [[nodiscard]] Offsets offsets() const;

  /// Returns a snapshot of the current frame, with `offsets` in place of the simulated ones.
  Snapshot snapshot(Offsets offsets);

  /// Returns the jumps since the last call, from the garment that had the most, and clears them
  /// all.
  std::vector<Jump> take_jumps();

 private:
  /// Eases the cloth from its rest shape into the current pose.
  void preroll();

  /// Holds the first pose until the cloth is at rest, or for a few seconds at most.
  void wait_for_rest(const Moment& next);

  [[nodiscard]] Moment moment_at(double time) const {
    return {time, pose_at(scene_, take_.clip, time)};
  }

  const Scene& scene_;
  const BakeSettings& settings_;
  const Take& take_;
  Moment now_;
  std::vector<GarmentSimulator> simulations_;
};

}  // namespace clothbake
