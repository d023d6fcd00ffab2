// Moves points between memory, where each is four floats in a row, and vectors of lanes.
#if defined(CLOTHBAKE_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CLOTHBAKE_ROWS_INL_H
#undef CLOTHBAKE_ROWS_INL_H
#else
#define CLOTHBAKE_ROWS_INL_H
#endif

#include "core/base/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace clothbake::HWY_NAMESPACE {

struct Particle {
  Vector position;
  Float weight;  ///< The row's fourth float. In the solver, that is the inverse mass.
};

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

HWY_INLINE Particle gather(const float* particles, const Index* offsets) {
  const float* const row = particles + *offsets;
  return {{all(row[0]), all(row[1]), all(row[2])}, all(row[3])};
}

HWY_INLINE void scatter(const Particle& particle, float* particles, const Index* offsets) {
  float* const row = particles + *offsets;
  row[0] = hn::GetLane(particle.position.x);
  row[1] = hn::GetLane(particle.position.y);
  row[2] = hn::GetLane(particle.position.z);
}

#else

/// Loads the particles at every fourth of `offsets`, one into each group of four lanes.
template <class D>
HWY_INLINE hn::Vec<D> load_rows(D tag, const float* particles, const Index* offsets) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    return hn::LoadU(tag, particles + *offsets);
  } else {
    const hn::Half<D> half;
    return hn::Combine(tag, load_rows(half, particles, offsets + hn::MaxLanes(half)),
                       load_rows(half, particles, offsets));
  }
}

template <class D>
HWY_INLINE void store_rows(hn::Vec<D> rows, D tag, float* particles, const Index* offsets) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    hn::Store(rows, tag, particles + *offsets);
  } else {
    const hn::Half<D> half;
    store_rows(hn::LowerHalf(half, rows), half, particles, offsets);
    store_rows(hn::UpperHalf(half, rows), half, particles, offsets + hn::MaxLanes(half));
  }
}

/// Transposes the 4 × 4 matrix in each group of four lanes.
HWY_INLINE Particle transpose(Float a, Float b, Float c, Float d) {
  const Float low_ac = hn::InterleaveLower(Tag(), a, c);
  const Float low_bd = hn::InterleaveLower(Tag(), b, d);
  const Float high_ac = hn::InterleaveUpper(Tag(), a, c);
  const Float high_bd = hn::InterleaveUpper(Tag(), b, d);
  return {{hn::InterleaveLower(Tag(), low_ac, low_bd), hn::InterleaveUpper(Tag(), low_ac, low_bd),
           hn::InterleaveLower(Tag(), high_ac, high_bd)},
          hn::InterleaveUpper(Tag(), high_ac, high_bd)};
}

/// Loads the particles that start at `offsets` floats into `particles`, one for each lane.
HWY_INLINE Particle gather(const float* particles, const Index* offsets) {
  return transpose(load_rows(Tag(), particles, offsets), load_rows(Tag(), particles, offsets + 1),
                   load_rows(Tag(), particles, offsets + 2),
                   load_rows(Tag(), particles, offsets + 3));
}

HWY_INLINE void scatter(const Particle& particle, float* particles, const Index* offsets) {
  const auto& [x, y, z] = particle.position;
  const Particle rows = transpose(x, y, z, particle.weight);
  store_rows(rows.position.x, Tag(), particles, offsets);
  store_rows(rows.position.y, Tag(), particles, offsets + 1);
  store_rows(rows.position.z, Tag(), particles, offsets + 2);
  store_rows(rows.weight, Tag(), particles, offsets + 3);
}

#endif

}  // namespace clothbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
