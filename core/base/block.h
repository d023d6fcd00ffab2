// Structure-of-arrays blocks for the SIMD kernels. The block size is the same on every vector
// target, so that the order of operations, and with it the result, never depends on the processor.
#pragma once

#include <array>
#include <cstddef>

#include "core/base/vectors.h"

namespace clothbake {

constexpr std::size_t kBlockSize = 16;

/// Returns the number of blocks that `count` items need.
constexpr std::size_t blocks_for(std::size_t count) {
  return (count + kBlockSize - 1) / kBlockSize;
}

/// A block of `kBlockSize` floats, one for each lane.
struct alignas(64) FloatBlock : std::array<float, kBlockSize> {};

/// A block of `kBlockSize` 3D vectors, stored component by component.
struct VectorBlock {
  FloatBlock x{};
  FloatBlock y{};
  FloatBlock z{};
};

inline void set_lane(VectorBlock& block, std::size_t lane, const Vec3& vector) {
  block.x[lane] = vector.x;
  block.y[lane] = vector.y;
  block.z[lane] = vector.z;
}

inline Vec3 get_lane(const VectorBlock& block, std::size_t lane) {
  return {block.x[lane], block.y[lane], block.z[lane]};
}

}  // namespace clothbake
