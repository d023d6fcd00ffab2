// The position-based cloth solver. It steps the particles of one `Fabric` through integration,
// constraints, limits and collisions. It sees no scene; core/sim gives it skinned positions, forces
// and colliders.
#pragma once

#include <span>
#include <vector>

#include "core/cloth/air.h"
#include "core/cloth/contact_solver.h"
#include "core/cloth/self_collision.h"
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
  [[nodiscard]] Particles particles_of(std::size_t band);
  void read_skin(std::size_t band, const SkinTargets& skin);
  [[nodiscard]] Particles all_particles() {
    return {positions_, predictions_, velocities_, fabric_.warm_start};
  }
  void apply_drag_and_wind(double seconds, double substep, const SkinTargets& skin,
                           const Forces& forces);
  void place_pins(std::size_t band, float progress);

  const Fabric& fabric_;
  double substep_;  ///< The last substep's length in seconds: the time unit of `velocities_`.
  std::vector<ParticleBlock> positions_;
  std::vector<ParticleBlock> predictions_;
  std::vector<ParticleBlock> velocities_;
  std::vector<SkinBlock> skin_before_;
  std::vector<SkinBlock> skin_;
  /// Each slot's change of velocity per substep from drag and wind; empty if there is none.
  std::vector<ParticleBlock> gains_;
  std::vector<ParticleBlock> settled_;  ///< The copy of `positions_` that `settle` made, or empty.
  ContactSolver collisions_;
  SelfCollision self_collision_;
  ThreadTuner thread_tuner_;
};

}  // namespace clothbake
