// Reads and moves the solver's particles one slot at a time, for work that is too sparse or
// irregular for the SIMD kernels.
#pragma once

#include "core/cloth/kernels.h"

namespace clothbake {

inline Vec3 vector_at(std::span<const ParticleBlock> blocks, std::size_t slot) {
  const float* const row = &blocks[slot / kBlockSize][4 * (slot % kBlockSize)];
  return {row[0], row[1], row[2]};
}

inline void set_vector(std::span<ParticleBlock> blocks, std::size_t slot, const Vec3& vector) {
  float* const row = &blocks[slot / kBlockSize][4 * (slot % kBlockSize)];
  row[0] = vector.x;
  row[1] = vector.y;
  row[2] = vector.z;
}

/// Returns the run of `blocks` that belongs to `band`.
template <class Blocks>
auto blocks_of(Blocks& blocks, const Partition& partition, std::size_t band) {
  const std::size_t first = partition.band_starts[band] / kBlockSize;
  return std::span(blocks).subspan(first, partition.band_starts[band + 1] / kBlockSize - first);
}

inline void set_inverse_mass(std::span<ParticleBlock> blocks, std::size_t slot, float value) {
  blocks[slot / kBlockSize][4 * (slot % kBlockSize) + 3] = value;
}

inline Vec3 position_of(const Particles& all, std::size_t slot) {
  return vector_at(all.positions, slot);
}

inline float inverse_mass_of(const Particles& all, std::size_t slot) {
  return all.positions[slot / kBlockSize][4 * (slot % kBlockSize) + 3];
}

/// Returns a particle's velocity in metres a substep, including the corrections made so far.
inline Vec3 velocity_of(const Particles& all, std::size_t slot) {
  return vector_at(all.velocities, slot) +
         (position_of(all, slot) - vector_at(all.predictions, slot));
}

/// Moves a particle by a correction that is made once in `rounds` rounds (of `kCovers` substeps).
/// Only one substep's part of it becomes velocity.
inline void push(const Particles& all, std::size_t slot, const Vec3& correction,
                 std::size_t rounds) {
  set_vector(all.positions, slot, position_of(all, slot) + correction);
  set_vector(
      all.predictions, slot,
      vector_at(all.predictions, slot) + correction * share_of_no_velocity(all, kCovers * rounds));
}

inline void push(const Particles& all, std::size_t slot, const Vec3& correction) {
  push(all, slot, correction, 1);
}

}  // namespace clothbake
