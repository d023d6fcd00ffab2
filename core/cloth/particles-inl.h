// Moves a block of the solver's particles between memory and vectors of lanes.
#if defined(CLOTHBAKE_PARTICLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CLOTHBAKE_PARTICLES_INL_H
#undef CLOTHBAKE_PARTICLES_INL_H
#else
#define CLOTHBAKE_PARTICLES_INL_H
#endif

#include "core/base/rows-inl.h"
#include "core/cloth/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace clothbake::HWY_NAMESPACE {

/// The offsets, in floats, of consecutive particles.
constexpr std::array<Index, kBlockSize> kInOrder{0,  4,  8,  12, 16, 20, 24, 28,
                                                 32, 36, 40, 44, 48, 52, 56, 60};

HWY_INLINE Particle load(const ParticleBlock& block, std::size_t lane) {
  return gather(&block[4 * lane], kInOrder.data());
}

HWY_INLINE void store(const Particle& particle, ParticleBlock& block, std::size_t lane) {
  scatter(particle, &block[4 * lane], kInOrder.data());
}

}  // namespace clothbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
