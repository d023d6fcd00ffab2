#pragma once

#include <optional>
#include <utility>

#include "core/bake/garment.h"
#include "core/bake/snapshot.h"
#include "core/cloth/solver.h"

namespace clothbake {

/// A moment of a clip.
struct Moment {
  double time = 0.0;
  Pose pose;
};

/// A teleport or a cut, through which the cloth was carried.
struct Jump {
  double from = 0.0;  ///< Seconds.
  double to = 0.0;
  double distance = 0.0;  ///< Metres.
};

/// One garment in one clip. Turns poses into the solver's skin targets, obstacles and forces.
///
/// The solver works in metres, around an origin that moves with the garment. So the cloth is as
/// precise a kilometre from the world's origin as beside it.
class Simulation {
 public:
  /// The simulations of the garments before this one, which have taken the step already.
  using Inner = std::span<const Simulation>;

  /// Noise repeats after `period` seconds, unless that is 0. The references must outlive it.
  Simulation(const Scene& scene, const Garment& garment, const BakeSettings& settings,
             double period);

  /// Takes one of `steps` steps that ease from the bind shape into `first` and settle there, from
  /// 0, which sets out, to `steps`. `next` is shortly after `first`.
  void preroll(const Moment& first, const Moment& next, std::size_t step, std::size_t steps,
               Inner inner);

  /// Whether the cloth shows at either time, and so has to be stepped between them.
  [[nodiscard]] bool is_active(double from, double to) const;

  /// `from` is where the last step ended, unless the cloth was off.
  void step(const Moment& from, const Moment& to, Inner inner);

  /// Goes on from `to` as if that were `from`, where the last step ended. Returns the turn between
  /// the two, which is none if it is slight.
  Turn cut(const Moment& from, const Moment& to, Inner inner);

  /// Readies the cloth to be written as it is now.
  void settle() {
    if (solver_) solver_->settle(obstacles_);
  }

  /// Each particle's offset from the skin in metres, at `time`, where the last step ended.
  [[nodiscard]] std::vector<Vec3> offsets(double time) const;

  /// The settled cloth at that time, but with these offsets.
  ClothState state(double time, std::vector<Vec3> offsets);

  [[nodiscard]] const Garment& garment() const { return garment_; }
  [[nodiscard]] const Shape& skin() const { return skin_; }

  /// In the world, in the file's units.
  [[nodiscard]] std::vector<Capsule> capsules() const;

  std::vector<Jump> take_jumps() { return std::exchange(jumps_, {}); }

 private:
  [[nodiscard]] DVec3 root_position(const Pose& pose) const;
  [[nodiscard]] Matrix main_matrix(const Pose& pose) const;
  [[nodiscard]] DVec3 origin(const Pose& pose) const;
  [[nodiscard]] Matrix from_world() const;
  /// Skins the particles and places the obstacles. `arrived` goes from 0, the bind shape carried
  /// rigidly, to 1, the pose.
  SkinTargets stage(const Moment& moment, double arrived, bool is_continued, Inner inner);
  /// Carries the cloth from `before`, the skin at `from`, if the pose changes as no motion would.
  void carry_if_cut(const Moment& from, const Moment& to, std::span<const Vec3> before,
                    bool has_jumped, Inner inner);
  void note_jump(const Moment& from, const Moment& to, double distance);

  const Scene& scene_;
  const Garment& garment_;
  const BakeSettings& settings_;
  double period_;
  DVec3 origin_{0.0};  ///< Metres.
  Shape skin_;
  Obstacles obstacles_;
  std::optional<Solver> solver_;
  // Metres a second in the last step. Unset, they are taken to be as in the next.
  std::optional<DVec3> root_velocity_;
  std::optional<DVec3> origin_velocity_;  ///< Relative to the root.
  std::vector<Jump> jumps_;
};

}  // namespace clothbake
