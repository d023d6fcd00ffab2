// Drives the cloth solver for one garment from the animation: skins its particles, places its
// colliders, applies forces, and handles the pre-roll, fades and teleports.
#pragma once

#include <optional>
#include <utility>

#include "core/cloth/joint_step.h"
#include "core/frames/snapshot.h"
#include "core/garment/garment.h"

namespace clothbake {

/// Holds a time in a clip, in seconds, and the pose at that time.
struct Moment {
  double time = 0.0;
  Pose pose;
};

/// Records a discontinuity in the animation (a teleport or a cut), across which the cloth was moved
/// without feeling it.
struct Jump {
  double from = 0.0;  ///< The start time in seconds; `to` is the end time.
  double to = 0.0;
  double distance = 0.0;  ///< The metres jumped; 0 if only the orientation changed.
};

/// Simulates one garment in one clip, by turning poses into the solver's skin targets, colliders
/// and forces.
///
/// The solver works in metres, around an origin that moves with the garment. So the cloth is as
/// precise a kilometre from the world's origin as beside it. That frame also takes the scale of the
/// garment's main bone, so that its rest shape, limits and thickness all follow the character's
/// size.
///
/// Each `begin_` function returns the solver, whose step the caller must give to `finish_steps`, or
/// null if there is no step to take.
class GarmentSimulator {
 public:
  /// Refers to the simulators of the take's garments. The ones before this garment must already
  /// have begun the current step.
  using Inner = std::span<const GarmentSimulator>;

  /// Creates a simulator whose noise repeats after `period` seconds, unless that is 0. The
  /// references must outlive it.
  GarmentSimulator(const Scene& scene, const Garment& garment, const BakeSettings& settings,
                   double period);

  /// Adds a ground plane at this height in the world, in metres. Call it before the pre-roll.
  void add_floor(double height);

  /// Begins one step of the pre-roll, which eases from the bind shape into the pose `first` and
  /// lets the cloth settle. Call it with each `step` from 0, which initialises, to `steps`
  /// inclusive. `next` is a moment shortly after `first`, and gives the root's velocity.
  Solver* begin_preroll(const Moment& first, const Moment& next, std::size_t step,
                        std::size_t steps, Inner inner);

  /// Begins one more step in the first pose, after the pre-roll. If `stops`, the step also
  /// takes away what speed the cloth has left.
  Solver* begin_rest(const Moment& first, const Moment& next, bool stops, Inner inner);

  /// Returns whether the cloth is on at either time, and so has to be stepped between them.
  [[nodiscard]] bool is_active(double from, double to) const;

  /// Begins the step from `from` to `to`. `from` must be where the last step ended, unless the
  /// cloth was off.
  Solver* begin_step(const Moment& from, const Moment& to, Inner inner);

  /// Teleports the cloth from `from`, where the last step ended, to `to`, keeping its state.
  /// Returns the rotation applied, which is the identity if the two orientations differ only
  /// slightly.
  Turn cut(const Moment& from, const Moment& to, Inner inner);

  /// Pushes the offsets to be written clear of the colliders, without affecting the simulation.
  void settle() {
    if (solver_) solver_->settle(obstacles_);
  }

  /// Returns each particle's offset from the skin in metres. `time` is where the last step ended.
  [[nodiscard]] std::vector<Vec3> offsets(double time) const;

  /// Returns the garment's state at `time`, where the last step ended, with `offsets` in place of
  /// the simulated ones. The state is empty if the cloth is off and the offsets are all zero.
  ClothState state(double time, std::vector<Vec3> offsets);

  [[nodiscard]] const Garment& garment() const { return garment_; }
  [[nodiscard]] const Shape& skin() const { return skin_; }

  /// Returns the garment's capsule colliders in world space, in the file's units.
  [[nodiscard]] std::vector<Capsule> capsules() const;

  /// Returns the jumps since the last call, and clears them.
  std::vector<Jump> take_jumps() { return std::exchange(jumps_, {}); }

 private:
  /// Returns the forces in the first pose at `time`, as if the root had always moved as it starts
  /// to.
  [[nodiscard]] Forces forces_before(const Moment& first, const Moment& next, double time) const;

  [[nodiscard]] DVec3 root_position(const Pose& pose) const;
  [[nodiscard]] Matrix main_matrix(const Pose& pose) const;
  [[nodiscard]] DVec3 origin(const Pose& pose) const;
  [[nodiscard]] Matrix from_world() const;
  /// Returns the main bone's scale against the bind shape; 0 if that hides the garment.
  [[nodiscard]] double size_in(const Pose& pose) const;
  /// Opens a step to the skin that `pose_skin` has just made. `forces` are those in the world.
  Solver* open_step(double seconds, Forces forces);
  /// Gives the solver the rest shape for the skin that `pose_skin` has just made.
  void follow_rest_shape();
  /// Skins the particles and places the colliders. `arrived` blends from the bind shape, moved
  /// rigidly with the main bone (0), to the full pose (1).
  SkinTargets pose_skin(const Moment& moment, double arrived, bool is_continued, Inner inner);
  /// Teleports the cloth if the pose changes faster than real motion could. `before` holds the
  /// skinned positions at `from` if `has_jumped`, and is otherwise empty.
  void teleport_if_cut(const Moment& from, const Moment& to, std::span<const Vec3> before,
                       bool has_jumped, Inner inner);
  void note_jump(const Moment& from, const Moment& to, double distance);

  const Scene& scene_;
  const Garment& garment_;
  const BakeSettings& settings_;
  double period_;
  float reach_;             ///< See `PoseTransforms::reach`.
  DVec3 origin_{0.0};       ///< The origin of the solver's frame in the world, in metres.
  DVec3 last_origin_{0.0};  ///< Where it was at the start of the step.
  double scale_ = 1.0;      ///< The metres in the world for each of the solver's.
  bool is_mirrored_ = false;
  std::optional<double> floor_;  ///< If set, the last plane of `obstacles_` is at this height.
  Shape skin_;
  /// How far morph targets and scale move each particle's rest position; empty if they do not.
  std::vector<Vec3> rest_changes_;
  Obstacles obstacles_;
  std::optional<Solver> solver_;
  // Velocities in the last step, in m/s. An unset one is taken to equal that of the next step.
  std::optional<DVec3> root_velocity_;
  std::optional<DVec3> origin_velocity_;  ///< The origin's velocity relative to the root.
  std::vector<Jump> jumps_;
};

}  // namespace clothbake
