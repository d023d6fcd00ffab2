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

HWY_INLINE Vector splat(const Vec3& vector) {
  return {all(vector.x), all(vector.y), all(vector.z)};
}

HWY_INLINE Vector operator*(const Basis& basis, const Vector& vector) {
  return add_scaled(add_scaled(basis.x * vector.x, basis.y, vector.y), basis.z, vector.z);
}

/// The inverse transpose, but for a positive factor.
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

/// Where a bone is scaled to nothing, the direction stays as it was modelled.
HWY_INLINE Vector direction(const SkinJob& job, List list, const Basis& basis, std::size_t block,
                            std::size_t lane) {
  const Vector turned = basis * morphed(job, list, block, lane);
  const Float squared = dot(turned, turned);
  return select(squared > all(1e-36F), turned * (all(1) / hn::Sqrt(squared)),
                load(job.layout.shape[list][block], lane));
}

HWY_INLINE void write(const Vector& vector, std::span<Vec3> output, std::size_t first) {
  if (first + kLanes <= output.size()) {
    hn::StoreInterleaved3(vector.x, vector.y, vector.z, Tag(), &output[first].x);
    return;
  }
  VectorBlock last;
  store(vector, last, 0);
  for (std::size_t i = first; i < output.size(); ++i) output[i] = get_lane(last, i - first);
}

}  // namespace

void skin_blocks(const SkinJob& job, std::size_t first, std::size_t last) {
  const SkinLayout& layout = job.layout;
  for (std::size_t block = first; block < last; ++block) {
    for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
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

      const std::size_t vertex = block * kBlockSize + lane;
      write(basis * morphed(job, kPositions, block, lane) + origin, job.output[kPositions], vertex);
      if (!job.output[kNormals].empty()) {
        const Basis turn = job.inverse_transpose ? for_normals(basis) : basis;
        write(direction(job, kNormals, turn, block, lane), job.output[kNormals], vertex);
      }
      if (!job.output[kTangents].empty()) {
        write(direction(job, kTangents, basis, block, lane), job.output[kTangents], vertex);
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
