#pragma once

#include <optional>

#include "core/bake/garment.h"
#include "core/cloth/solver.h"

namespace clothbake {

/// A moment of a clip.
struct Moment {
  double time = 0.0;
  Pose pose;
};

/// One garment in one clip. Turns poses into the solver's skin targets and forces.
///
/// The solver works in metres, around an origin that moves with the garment. So the cloth is as
/// precise a kilometre from the world's origin as beside it.
class Simulation {
 public:
  /// The arguments must outlive the simulation.
  Simulation(const Scene& scene, const Garment& garment, const BakeSettings& settings);

  /// Eases from the bind shape into `first` and settles there. `next` is shortly after it.
  void preroll(const Moment& first, const Moment& next);

  /// Whether the cloth shows at either time, and so has to be stepped between them.
  [[nodiscard]] bool is_active(double from, double to) const;

  /// `from` is where the last step ended, unless the cloth was off.
  void step(const Moment& from, const Moment& to);

  /// Moves `shape`, which is the garment's mesh skinned at `time`, onto the cloth.
  void deform(double time, Shape& shape) const;

  [[nodiscard]] const Garment& garment() const { return garment_; }

 private:
  [[nodiscard]] DVec3 root_position(const Pose& pose) const;
  [[nodiscard]] DVec3 origin(const Palette& palette) const;
  [[nodiscard]] DVec3 acceleration(double time, const DVec3& root_velocity) const;
  /// Skins the particles. `arrived` goes from 0, the bind shape carried rigidly, to 1, the pose.
  SkinTargets targets(const Pose& pose, double arrived);

  const Scene& scene_;
  const Garment& garment_;
  const BakeSettings& settings_;
  Shape skin_;
  std::optional<Solver> solver_;
  // Metres a second in the last step. Unset, they are taken to be as in the next.
  std::optional<DVec3> root_velocity_;
  std::optional<DVec3> origin_velocity_;  ///< Relative to the root.
};

}  // namespace clothbake
