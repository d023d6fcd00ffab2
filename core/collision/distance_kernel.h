// Declares the SIMD kernel that tells when a pair of features has come near enough to touch.
#pragma once

#include <span>

#include "core/base/block.h"
#include "core/collision/proximity.h"

namespace clothbake {

/// Features are never held further apart than this share of their distance in the bind shape.
constexpr float kShareOfRestGap = 0.7F;

/// Metres. A pair is near once it is within this of its gap.
constexpr float kLeastLeeway = 0.0005F;

/// Holds a block of pairs of one kind, and how they lay when they were last measured.
struct DistanceBlock {
  /// For each of a pair's four points, its offset in a list of `Vec3`, counted in floats.
  std::array<std::array<Index, kBlockSize>, 4> points{};
  std::array<FloatBlock, 4> weights{};  ///< As in `Proximity`, but within the features.
  VectorBlock offset;                   ///< From the second feature to the first.
  /// The pair is measured again once its offset has changed by the root of this, in metres. It is
  /// negative until the pair is first measured, and infinite in an empty lane.
  FloatBlock squared_leeway{};
  FloatBlock thickness{};  ///< The most metres that the features keep apart.
};

inline DistanceBlock idle_distance_block() {
  DistanceBlock block;
  block.squared_leeway.fill(kInfinity);
  return block;
}

/// Measures the pairs that have used up their leeway at `points`. Writes, for each block, a bit for
/// each pair that is near or may have passed through. `points` and `rest` must each have a spare
/// point after the last that is used.
void watch_distances(PairKind kind, std::span<const Vec3> points, std::span<const Vec3> rest,
                     std::span<DistanceBlock> blocks, std::span<unsigned> near_bits);

}  // namespace clothbake
