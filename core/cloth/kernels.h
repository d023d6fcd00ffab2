// Declares the solver's SIMD kernels for integration, constraints and limits, and the particle
// layout that they use. They own no memory, and give the same bits on every vector target.
#pragma once

#include <array>
#include <span>

#include "core/cloth/fabric.h"

namespace clothbake {

/// Holds four floats for each slot of a block: x, y, z and, in positions, the inverse mass. A
/// kernel can thus fetch a particle with one load.
struct alignas(64) ParticleBlock : std::array<float, 4 * kBlockSize> {};

/// Refers to a range of blocks of the solver's particle state.
struct Particles {
  std::span<ParticleBlock> positions;
  /// Where each particle would be without the corrections made since it was last integrated.
  std::span<ParticleBlock> predictions;
  /// Velocities in metres a substep. They are stored, not derived from positions, because a
  /// difference of positions would round gravity away.
  std::span<ParticleBlock> velocities;
  float warm_start = 1.0F;  ///< A copy of `Fabric::warm_start`.
};

/// Returns the fraction of a correction, made once every `substeps`, that must be kept out of the
/// velocity. The correction makes up for all of those substeps, so counting it as the motion of one
/// would make the particle bounce.
inline float share_of_no_velocity(const Particles& all, std::size_t substeps) {
  return 1 - 1 / (static_cast<float>(substeps) * all.warm_start);
}

/// Holds the skinned positions and normals of a block of slots.
struct SkinBlock {
  VectorBlock position;
  VectorBlock normal;
  VectorBlock anchor;  ///< The position of the pin that the slot is tethered to.
};

/// Advances the particles by one substep: adds the corrections to the velocities, sets each
/// velocity to `kept` × itself + `gain`, and adds it to the position.
void integrate(const Particles& particles, float kept, const Vec3& gain);

/// Adds each slot's entry in `gains` to its velocity.
void accelerate(std::span<ParticleBlock> velocities, std::span<const ParticleBlock> gains);

/// Solves the stretch and bending constraints once, batch by batch. `positions` must hold all
/// slots. `effort` is (this substep / the substep that the constraints were made for)², up to about
/// 1.
void sweep(std::span<const Batch> batches, std::span<ParticleBlock> positions, float effort);

/// Solves the constraints as `sweep` does at an effort of 1, but faster. It is valid only for a
/// fabric that is too stiff to stretch by much.
void sweep_stiff(std::span<const Batch> batches, std::span<ParticleBlock> positions);

/// Moves particles back within their tethers and limits, measured from the skin interpolated at
/// `progress` (0 to 1) between `from` and `to`. Call it once every `substeps` substeps.
void apply_limits(const Particles& particles, std::span<const LimitBlock> limits,
                  std::span<const SkinBlock> from, std::span<const SkinBlock> to, float progress,
                  std::size_t substeps);

/// Writes each particle's offset from the skin, scaled by `weight` and by `Limits::share`, and
/// adjusted to lie inside its ellipsoid and outside its backstop sphere.
void limited_offsets(std::span<const ParticleBlock> positions, std::span<const LimitBlock> limits,
                     std::span<const SkinBlock> skin, float weight, std::span<VectorBlock> offsets);

/// Moves each offset from the skin inside its ellipsoid and outside its backstop sphere. Offsets
/// that already satisfy both are left unchanged.
void confine_offsets(std::span<const LimitBlock> limits, std::span<const Vec3> normals,
                     std::span<Vec3> offsets);

}  // namespace clothbake
