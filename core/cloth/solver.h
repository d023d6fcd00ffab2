// The position-based cloth solver. It steps the particles of one `Fabric` through integration,
// constraints, limits and collisions. It sees no scene; core/sim gives it skinned positions, forces
// and colliders.
#pragma once

#include <span>
#include <vector>

#include "core/cloth/air.h"
#include "core/cloth/contact_solver.h"
#include "core/cloth/thread_tuner.h"

namespace clothbake {

/// Refers to the skinned position and normal of each point of the simulated mesh, in metres. Floats
/// are most precise near zero, so the origin should travel with the cloth.
struct SkinTargets {
  std::span<const Vec3> positions;
  std::span<const Vec3> normals;  ///< At unit length.
};

/// Holds the forces that act equally on every free particle during a step.
struct Forces {
  DVec3 kick{0.0};          ///< m/s, added at the start: the inertia felt in a moving frame.
  DVec3 acceleration{0.0};  ///< m/s².
  DVec3 drift{0.0};         ///< m/s: the velocity that damping leads towards.
  double calm = 0.0;        ///< 1/s: damping beyond the material's.
  std::optional<Air> air;   ///< The wind; unset turns off drag and lift on the triangles.
};

/// Places a solver's frame in the world during a step. Only cloths that touch need that.
struct SolverFrame {
  DVec3 start{0.0};  ///< The origin at the start of the step, in metres; `end` is that at its end.
  DVec3 end{0.0};
  double scale = 1.0;        ///< The metres in the world for each of the solver's.
  bool is_mirrored = false;  ///< Whether the cloth is a mirror image of its rest shape.
};

/// Describes one step. What it refers to must stay alive until the step is finished.
struct Step {
  double seconds = 0.0;
  SkinTargets skin;  ///< Where the skin is at the end. It moves there linearly.
  Forces forces;
  Obstacles* obstacles = nullptr;
  SolverFrame frame;
};

/// Holds the moving state of one fabric, and advances it in time.
class Solver {
 public:
  /// Starts the cloth at its skinned positions, at rest. `fabric` must outlive the solver.
  Solver(const Fabric& fabric, const SkinTargets& skin);

  /// Advances by `seconds` with no colliders, while the skin moves linearly to `skin`.
  void step(double seconds, const SkinTargets& skin, const Forces& forces);

  /// Advances by `seconds` while the skin moves linearly to `skin`, and collides with `obstacles`
  /// if the fabric was built to collide.
  void step(double seconds, const SkinTargets& skin, const Forces& forces, Obstacles& obstacles);

  /// Makes `points`, one for each point of the simulated mesh, the cloth's rest shape.
  void set_rest_shape(std::vector<Vec3> points);

  /// Returns the fabric, with the rest shape that it has at present.
  [[nodiscard]] const Fabric& fabric() const { return reshaped_ ? *reshaped_ : built_; }

  /// Opens a step, which `finish_steps` then takes together with those of other solvers.
  void begin_step(const Step& step) { step_ = step; }
  [[nodiscard]] bool has_open_step() const { return step_.obstacles != nullptr; }

  // `finish_steps` calls the functions from here to `end_step`.
  [[nodiscard]] const Step& open_step() const { return step_; }
  [[nodiscard]] ContactBody contact_body() const;
  /// Returns the position of each point of the simulated mesh.
  [[nodiscard]] std::vector<Vec3> positions() const;
  /// Returns where each point would end the open step if it went on as it last moved.
  [[nodiscard]] std::vector<Vec3> expected_positions() const;
  /// Returns the fewest rounds (of `kCovers` substeps) that the open step needs.
  [[nodiscard]] std::size_t rounds_needed() const;
  /// Prepares to take the open step in `rounds` rounds. `is_in_contact` says that `correct` will be
  /// called between them.
  void divide_step(std::size_t rounds, bool is_in_contact);
  /// Takes the rounds from `first` up to `end`.
  void advance(std::size_t first, std::size_t end);
  /// Applies the limits as they are at `progress` (0 to 1) through the step, and returns the
  /// positions.
  std::vector<Vec3> confine(float progress);
  /// Moves each point by its entry in `moves`, which corrects the last `rounds` rounds. Then it
  /// confines them, and returns the positions.
  std::span<const Vec3> correct(std::span<const Vec3> moves, std::size_t rounds, float progress);
  [[nodiscard]] TangleHistory& tangle_history() { return tangle_history_; }
  /// Chooses the threads for a step in which triangles are in contact.
  [[nodiscard]] ThreadTuner& contact_tuner() { return contact_tuner_; }
  void end_step() { step_ = {}; }

  /// Moves the cloth instantly to `skin`. Each particle keeps its offset from the skin and its
  /// velocity, both rotated by `turn`.
  void teleport(const SkinTargets& skin, const Turn& turn);

  /// Pushes a copy of the particles out of `obstacles`, as those are at the end of the last step.
  /// `offsets` uses that copy until the next step or teleport; the simulation is not affected.
  void settle(Obstacles& obstacles);

  /// Returns each point's offset from the skin in metres, scaled by `weight` (0 to 1). The offsets
  /// satisfy the maximum distance and the backstop, and are zero for pinned points.
  [[nodiscard]] std::vector<Vec3> offsets(float weight) const;

  /// Returns how many metres each of `points`, one for each point of the simulated mesh, is inside
  /// `obstacles` as those are at the end of the last step.
  [[nodiscard]] std::vector<float> penetrations(Obstacles& obstacles,
                                                std::span<const Vec3> points) const;

 private:
  /// Holds what all substeps of the open step share. The first one also applies the kick, and
  /// rescales the velocities to the new substep length.
  struct Substeps {
    std::size_t count = 0;
    std::size_t between_limits = 0;
    float effort = 0.0F;          ///< See `sweep`.
    std::array<float, 2> kept{};  ///< See `integrate`: for the first substep, and for the others.
    std::array<Vec3, 2> gain{};
  };

  void integrate_band(std::size_t band, std::size_t substep);
  void solve_band(std::size_t band, std::size_t substep);
  void solve_struts();
  [[nodiscard]] Particles particles_of(std::size_t band);
  void read_skin(std::size_t band, const SkinTargets& skin);
  [[nodiscard]] Particles all_particles() {
    return {positions_, predictions_, velocities_, built_.warm_start};
  }
  void apply_drag_and_wind(double seconds, double substep, const SkinTargets& skin,
                           const Forces& forces);
  void place_pins(std::size_t band, float progress);

  const Fabric& built_;
  std::optional<Fabric> reshaped_;  ///< A copy of `built_`, once the rest shape has changed.
  ContactBody contact_body_;
  Step step_;
  Substeps substeps_;
  double substep_;  ///< The last substep's length in seconds: the time unit of `velocities_`.
  std::vector<ParticleBlock> positions_;
  std::vector<ParticleBlock> predictions_;
  std::vector<ParticleBlock> velocities_;
  std::vector<SkinBlock> skin_before_;
  std::vector<SkinBlock> skin_;
  /// Each slot's change of velocity per substep from drag and wind; empty if there is none.
  std::vector<ParticleBlock> gains_;
  std::vector<ParticleBlock> settled_;  ///< The copy of `positions_` that `settle` made, or empty.
  /// Each point's position after the last `correct` and the one before.
  std::array<std::vector<Vec3>, 2> corrected_;
  std::size_t rounds_corrected_ = 1;  ///< The rounds between those two.
  TangleHistory tangle_history_;
  ContactSolver collisions_;
  ThreadTuner thread_tuner_;
  ThreadTuner contact_tuner_;
};

}  // namespace clothbake
