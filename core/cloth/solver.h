#pragma once

#include <span>
#include <vector>

#include "core/cloth/air.h"
#include "core/cloth/collisions.h"
#include "core/cloth/self_collision.h"
#include "core/cloth/throttle.h"

namespace clothbake {

/// Where the skin holds each point of the sheet, in metres. Floats are finest near zero, so the
/// origin should travel with the cloth.
struct SkinTargets {
  std::span<const Vec3> positions;
  std::span<const Vec3> normals;  ///< At unit length.
};

/// What acts alike on every free particle during a step.
struct Forces {
  DVec3 kick{0.0};          ///< m/s, added at the start: the inertia felt in a moving frame.
  DVec3 acceleration{0.0};  ///< m/s².
  DVec3 drift{0.0};         ///< m/s: the velocity that damping leads towards.
  double calm = 0.0;        ///< 1/s: damping beyond the material's.
  std::optional<Air> air;   ///< Without it, the triangles feel none.
};

/// A fabric in motion.
class Solver {
 public:
  /// Starts on the skin, at rest. `fabric` must outlive the solver.
  Solver(const Fabric& fabric, const SkinTargets& skin);

  /// Advances by `seconds`, during which the skin moves straight to `skin`.
  void step(double seconds, const SkinTargets& skin, const Forces& forces);

  /// The same among `obstacles`, for a fabric that collides.
  void step(double seconds, const SkinTargets& skin, const Forces& forces, Obstacles& obstacles);

  /// Moves at once to `skin`, keeping each particle's offset from it and its velocity, both turned.
  void carry(const SkinTargets& skin, const Turn& turn);

  /// Has `offsets` give the cloth clear of `obstacles`, as they are at the end of the last step,
  /// until the next. The simulation itself is left as it is.
  void settle(Obstacles& obstacles);

  /// Each point's offset from the skin, scaled by `weight` (0 to 1). Both limits hold for the
  /// result, and pinned points have none.
  [[nodiscard]] std::vector<Vec3> offsets(float weight) const;

  /// How far each of `points`, which stand for the particles, is inside the settled `obstacles`.
  [[nodiscard]] std::vector<float> penetrations(Obstacles& obstacles,
                                                std::span<const Vec3> points) const;

 private:
  [[nodiscard]] Particles particles_of(std::size_t band);
  void read_skin(std::size_t band, const SkinTargets& skin);
  [[nodiscard]] Particles all_particles() {
    return {positions_, predictions_, velocities_, fabric_.warm_start};
  }
  void find_gains(double seconds, double substep, const SkinTargets& skin, const Forces& forces);
  void place_pins(std::size_t band, float progress);

  const Fabric& fabric_;
  double substep_;  ///< Seconds: the unit of `velocities_`.
  std::vector<ParticleBlock> positions_;
  std::vector<ParticleBlock> predictions_;
  std::vector<ParticleBlock> velocities_;
  std::vector<SkinBlock> skin_before_;
  std::vector<SkinBlock> skin_;
  std::vector<ParticleBlock> gains_;    ///< What each velocity gains a substep; empty if nothing.
  std::vector<ParticleBlock> settled_;  ///< Empty, or what is written in place of `positions_`.
  Collisions collisions_;
  SelfCollision self_collision_;
  Throttle throttle_;
};

}  // namespace clothbake
