// Holds pairs of features in SIMD lanes, for the kernels that find and measure them.
#if defined(CLOTHBAKE_PAIR_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CLOTHBAKE_PAIR_LANES_INL_H
#undef CLOTHBAKE_PAIR_LANES_INL_H
#else
#define CLOTHBAKE_PAIR_LANES_INL_H
#endif

#include <bit>
#include <cstring>

#include "core/base/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace clothbake::HWY_NAMESPACE {

using IndexBlock = std::array<Index, kBlockSize>;

/// For each of a pair's four points, how many floats into a list of places it is.
using PairOffsets = std::array<IndexBlock, 4>;

/// For both kinds of pair, the vector from the second feature to the first is
/// offset - u × first - v × second, where u and v run along the edges or the face's sides.
struct PairSides {
  Vector offset;
  Vector first;
  Vector second;
};

HWY_INLINE PairSides gather_sides(bool is_face, const float* places, const PairOffsets& offsets,
                                  std::size_t lane) {
  const Vector a = gather(places, &offsets[0][lane]).position;
  const Vector b = gather(places, &offsets[1][lane]).position;
  const Vector c = gather(places, &offsets[2][lane]).position;
  const Vector d = gather(places, &offsets[3][lane]).position;
  if (is_face) return {a - b, c - b, d - b};
  return {a - c, a - b, d - c};
}

/// Returns a bit for each lane of `mask`, moved up by `lane`.
template <class D>
HWY_INLINE unsigned bits_of(D tag, hn::Mask<D> mask, std::size_t lane) {
  static_assert(std::endian::native == std::endian::little);
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  std::uint16_t bits = 0;
  std::memcpy(&bits, bytes.data(), sizeof(bits));
  return unsigned{bits} << lane;
}

}  // namespace clothbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
