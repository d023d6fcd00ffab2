// SIMD float and 3D vector operations for the kernels, compiled once for each Highway target. Every
// operation is exactly rounded and works lane by lane, so all targets give the same bits.
#if defined(CLOTHBAKE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CLOTHBAKE_LANES_INL_H
#undef CLOTHBAKE_LANES_INL_H
#else
#define CLOTHBAKE_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <cmath>
#include <span>

#include "core/base/block.h"

HWY_BEFORE_NAMESPACE();
namespace clothbake::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// The portable target works on one lane at a time, whichever fallback Highway chose.
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
using Tag = hn::CappedTag<float, 1>;
#else
using Tag = hn::CappedTag<float, kBlockSize>;
#endif
using Float = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());

/// Returns `value` in every lane.
HWY_INLINE Float all(float value) { return hn::Set(Tag(), value); }
HWY_INLINE bool none(Mask mask) { return hn::AllFalse(Tag(), mask); }

/// `mul_add` returns a * b + c and `neg_mul_add` returns c - a * b, each rounded once. Highway's
/// portable versions round twice, so those targets use `std::fma`.
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
HWY_INLINE Float mul_add(Float a, Float b, Float c) {
  return all(std::fma(hn::GetLane(a), hn::GetLane(b), hn::GetLane(c)));
}
HWY_INLINE Float neg_mul_add(Float a, Float b, Float c) { return mul_add(hn::Neg(a), b, c); }
#else
HWY_INLINE Float mul_add(Float a, Float b, Float c) { return hn::MulAdd(a, b, c); }
HWY_INLINE Float neg_mul_add(Float a, Float b, Float c) { return hn::NegMulAdd(a, b, c); }
#endif

/// Returns a * b - c, rounded once.
HWY_INLINE Float mul_sub(Float a, Float b, Float c) {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
  return mul_add(a, b, hn::Neg(c));
#else
  return hn::MulSub(a, b, c);
#endif
}

/// Unpacks the lower 16 bits of each lane as a bfloat16: they become the upper bits of a float.
HWY_INLINE Float lower_halves(Float pairs) {
  return hn::BitCast(Tag(), hn::ShiftLeft<16>(hn::BitCast(hn::RebindToUnsigned<Tag>(), pairs)));
}

/// A three-dimensional vector in each lane.
struct Vector {
  Float x;
  Float y;
  Float z;
};

HWY_INLINE Vector operator+(const Vector& a, const Vector& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Vector operator-(const Vector& a, const Vector& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Vector operator*(const Vector& a, Float scale) {
  return {a.x * scale, a.y * scale, a.z * scale};
}

/// Returns a + b * scale.
HWY_INLINE Vector add_scaled(const Vector& a, const Vector& b, Float scale) {
  return {mul_add(b.x, scale, a.x), mul_add(b.y, scale, a.y), mul_add(b.z, scale, a.z)};
}

/// Returns a - b * scale.
HWY_INLINE Vector sub_scaled(const Vector& a, const Vector& b, Float scale) {
  return {neg_mul_add(b.x, scale, a.x), neg_mul_add(b.y, scale, a.y), neg_mul_add(b.z, scale, a.z)};
}

HWY_INLINE Float dot(const Vector& a, const Vector& b) {
  return mul_add(a.z, b.z, mul_add(a.y, b.y, a.x * b.x));
}

HWY_INLINE Vector cross(const Vector& a, const Vector& b) {
  return {neg_mul_add(a.z, b.y, a.y * b.z), neg_mul_add(a.x, b.z, a.z * b.x),
          neg_mul_add(a.y, b.x, a.x * b.y)};
}

HWY_INLINE Vector mix(const Vector& from, const Vector& to, Float share) {
  return add_scaled(from, to - from, share);
}

HWY_INLINE Vector select(Mask mask, const Vector& yes, const Vector& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y),
          hn::IfThenElse(mask, yes.z, no.z)};
}

HWY_INLINE Vector splat(const Vec3& vector) {
  return {all(vector.x), all(vector.y), all(vector.z)};
}

/// Returns `vector` normalised, or `fallback` in the lanes where it is too short to normalise.
HWY_INLINE Vector unit_or(const Vector& vector, const Vector& fallback) {
  const Float squared = dot(vector, vector);
  return select(squared > all(1e-36F), vector * (all(1) / hn::Sqrt(squared)), fallback);
}

HWY_INLINE Float load(const FloatBlock& block, std::size_t lane) {
  return hn::Load(Tag(), &block[lane]);
}
HWY_INLINE Vector load(const VectorBlock& block, std::size_t lane) {
  return {load(block.x, lane), load(block.y, lane), load(block.z, lane)};
}
HWY_INLINE void store(Float value, FloatBlock& block, std::size_t lane) {
  hn::Store(value, Tag(), &block[lane]);
}
HWY_INLINE void store(const Vector& value, VectorBlock& block, std::size_t lane) {
  store(value.x, block.x, lane);
  store(value.y, block.y, lane);
  store(value.z, block.z, lane);
}

/// Loads `kLanes` vectors of `input`, starting at `first`. Lanes past its end are 0.
HWY_INLINE Vector read(std::span<const Vec3> input, std::size_t first) {
  Vector vector = splat(Vec3(0));
  if (first + kLanes <= input.size()) {
    hn::LoadInterleaved3(Tag(), &input[first].x, vector.x, vector.y, vector.z);
    return vector;
  }
  VectorBlock last;
  for (std::size_t i = first; i < input.size(); ++i) set_lane(last, i - first, input[i]);
  return load(last, 0);
}

/// Stores `kLanes` vectors in `output`, starting at `first`. Lanes past its end are dropped.
HWY_INLINE void write(const Vector& vector, std::span<Vec3> output, std::size_t first) {
  if (first + kLanes <= output.size()) {
    hn::StoreInterleaved3(vector.x, vector.y, vector.z, Tag(), &output[first].x);
    return;
  }
  VectorBlock last;
  store(vector, last, 0);
  for (std::size_t i = first; i < output.size(); ++i) output[i] = get_lane(last, i - first);
}

}  // namespace clothbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
