#include "core/skin/skin_kernel.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/skin/skin_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/base/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace clothbake::HWY_NAMESPACE {
namespace {

enum List : std::size_t { kPositions, kNormals, kTangents };

struct Basis {
  Vector x;
  Vector y;
  Vector z;
};

HWY_INLINE Vector operator*(const Basis& basis, const Vector& vector) {
  return add_scaled(add_scaled(basis.x * vector.x, basis.y, vector.y), basis.z, vector.z);
}

/// Returns the inverse transpose, up to a positive factor.
HWY_INLINE Basis for_normals(const Basis& basis) {
  const Vector across_x = cross(basis.y, basis.z);
  const Float sign = hn::IfThenElse(dot(basis.x, across_x) < all(0), all(-1), all(1));
  return {across_x * sign, cross(basis.z, basis.x) * sign, cross(basis.x, basis.y) * sign};
}

HWY_INLINE Vector morphed(const SkinJob& job, List list, std::size_t block, std::size_t lane) {
  Vector sum = load(job.layout.shape[list][block], lane);
  for (std::size_t target = 0; target < job.morph_weights.size(); ++target) {
    const std::vector<VectorBlock>& offsets = job.layout.morph_targets[target][list];
    if (job.morph_weights[target] == 0 || offsets.empty()) continue;
    sum = add_scaled(sum, load(offsets[block], lane), all(job.morph_weights[target]));
  }
  return sum;
}

/// A matrix in each lane.
struct Blend {
  Basis basis;
  Vector origin;
};

HWY_INLINE Blend blend_matrices(const SkinJob& job, std::size_t block, std::size_t lane) {
  const SkinLayout& layout = job.layout;
  Vector origin = splat(Vec3(0));
  Basis basis{origin, origin, origin};
  for (Index i = layout.entry_starts[block]; i < layout.entry_starts[block + 1]; ++i) {
    const Affine& matrix = job.palette[layout.entries[i]];
    const Float weight = load(layout.weights[i], lane);
    basis.x = add_scaled(basis.x, splat(matrix[0]), weight);
    basis.y = add_scaled(basis.y, splat(matrix[1]), weight);
    basis.z = add_scaled(basis.z, splat(matrix[2]), weight);
    origin = add_scaled(origin, splat(matrix[3]), weight);
  }
  return {basis, origin};
}

/// Returns the transform `first`, followed by the blend of the dual quaternions.
HWY_INLINE Blend then_blend_motions(const Blend& first, const SkinJob& job, std::size_t block,
                                    std::size_t lane) {
  const SkinLayout& layout = job.layout;
  Vector real = splat(Vec3(0));
  Vector dual = real;
  Float real_w = all(0);
  Float dual_w = all(0);
  for (Index i = layout.entry_starts[block]; i < layout.entry_starts[block + 1]; ++i) {
    const DualQuaternion& motion = job.motions[layout.entries[i]];
    // A quaternion and its negative are one rotation; the one nearer the sum goes the short way.
    const Mask opposed =
        mul_add(real_w, all(motion.real.w), dot(real, splat(motion.real))) < all(0);
    const Float weight = load(layout.weights[i], lane) * hn::IfThenElse(opposed, all(-1), all(1));
    real = add_scaled(real, splat(motion.real), weight);
    dual = add_scaled(dual, splat(motion.dual), weight);
    real_w = mul_add(all(motion.real.w), weight, real_w);
    dual_w = mul_add(all(motion.dual.w), weight, dual_w);
  }
  const Float scale = all(2) / hn::Max(mul_add(real_w, real_w, dot(real, real)), all(1e-20F));
  const auto turned = [&](const Vector& vector) HWY_ATTR {
    return add_scaled(vector, cross(real, add_scaled(cross(real, vector), vector, real_w)), scale);
  };
  const Vector shift = sub_scaled(add_scaled(cross(real, dual), dual, real_w), real, dual_w);
  return {{turned(first.basis.x), turned(first.basis.y), turned(first.basis.z)},
          add_scaled(turned(first.origin), shift, scale)};
}

/// Returns positions, normals or tangents after morphing, skinning and the blend to rest.
HWY_INLINE Vector deformed(const SkinJob& job, List list, const Blend& blend, std::size_t block,
                           std::size_t lane) {
  const Vector modelled = load(job.layout.shape[list][block], lane);
  const auto moved = [&](const Blend& by, const Vector& vector, bool inverse_transpose) HWY_ATTR {
    if (list == kPositions) return by.basis * vector + by.origin;
    // Where a bone is scaled to nothing, a direction stays as it was modelled.
    return unit_or(
        (list == kNormals && inverse_transpose ? for_normals(by.basis) : by.basis) * vector,
        modelled);
  };
  const Vector skinned = moved(blend, morphed(job, list, block, lane), job.inverse_transpose);
  if (job.layout.rest_weights.empty()) return skinned;

  const auto& [x, y, z, origin] = job.undeformed;
  const Vector undeformed = moved({{splat(x), splat(y), splat(z)}, splat(origin)}, modelled, true);
  const Float rest = load(job.layout.rest_weights[block], lane);
  const Vector mixed = add_scaled(skinned * (all(1) - rest), undeformed, rest);
  return list == kPositions ? mixed : select(rest == all(0), skinned, unit_or(mixed, undeformed));
}

}  // namespace

void skin_blocks(const SkinJob& job, std::size_t first, std::size_t last) {
  for (std::size_t block = first; block < last; ++block) {
    for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
      Blend blend = blend_matrices(job, block, lane);
      if (!job.motions.empty()) blend = then_blend_motions(blend, job, block, lane);
      for (const List list : {kPositions, kNormals, kTangents}) {
        if (job.output[list].empty()) continue;
        write(deformed(job, list, blend, block, lane), job.output[list], block * kBlockSize + lane);
      }
    }
  }
}

}  // namespace clothbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clothbake {

HWY_EXPORT(skin_blocks);

void skin_blocks(const SkinJob& job, std::size_t first, std::size_t last) {
  HWY_DYNAMIC_DISPATCH(skin_blocks)(job, first, last);
}

}  // namespace clothbake
#endif
