// The solver's vector kernels. They own no memory, and give the same bits on every target.
#pragma once

#include <array>
#include <span>

#include "core/cloth/fabric.h"

namespace clothbake {

/// Four floats for each slot of a block: x, y, z, and for positions the inverse mass. A sweep
/// fetches a particle with one load.
struct alignas(64) ParticleBlock : std::array<float, 4 * kBlockSize> {};

/// A run of blocks of the solver's state.
struct Particles {
  std::span<ParticleBlock> positions;
  /// Where each particle would be had nothing corrected it since it last moved.
  std::span<ParticleBlock> predictions;
  /// Metres a substep. Kept apart, since a difference of positions would round gravity away.
  std::span<ParticleBlock> velocities;
  float warm_start = 1.0F;  ///< The fabric's.
};

/// The share of a correction, made once in `substeps`, that must not count as that substep's. It
/// makes up for all of them, and as the velocity of one it would bounce.
inline float share_of_no_velocity(const Particles& all, std::size_t substeps) {
  return 1 - 1 / (static_cast<float>(substeps) * all.warm_start);
}

/// Where the skin is, for a block of slots.
struct SkinBlock {
  VectorBlock position;
  VectorBlock normal;
  VectorBlock anchor;  ///< The position of the pin that the slot is tethered to.
};

/// Adds the corrections to the velocities, sets each to `kept` × itself + `gain`, and moves on.
void integrate(const Particles& particles, float kept, const Vec3& gain);

/// Adds a gain of its own to each velocity.
void accelerate(std::span<ParticleBlock> velocities, std::span<const ParticleBlock> gains);

/// Corrects `positions` (all slots) towards each quad's rest shape, one batch after another.
/// `effort` is (the substep / the substep that the springs were made for)², up to about 1.
void sweep(std::span<const Batch> batches, std::span<ParticleBlock> positions, float effort);

/// The same at an effort of 1, and quicker, for a fabric that is too stiff to stretch by much.
void sweep_stiff(std::span<const Batch> batches, std::span<ParticleBlock> positions);

/// Moves particles back within their tethers and limits, around a skin that is `progress` of the
/// way between `from` and `to`. To be called once in `substeps`.
void apply_limits(const Particles& particles, std::span<const LimitBlock> limits,
                  std::span<const SkinBlock> from, std::span<const SkinBlock> to, float progress,
                  std::size_t substeps);

/// Gives `weight` × each particle's share of its offset from the skin, changed so that both limits
/// hold.
void limited_offsets(std::span<const ParticleBlock> positions, std::span<const LimitBlock> limits,
                     std::span<const SkinBlock> skin, float weight, std::span<VectorBlock> offsets);

/// Changes offsets from the skin so that both limits hold. Those that do are left as they are.
void confine_offsets(std::span<const LimitBlock> limits, std::span<const Vec3> normals,
                     std::span<Vec3> offsets);

}  // namespace clothbake
