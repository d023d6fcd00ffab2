#pragma once

#include <span>

#include "core/base/block.h"

namespace clothbake {

/// A particle of the simulated sheet at one moment, on the skin or in the cloth.
struct Drape {
  Vec4 point;
  Vec4 normal;  ///< From its faces.
};

/// On one cache line, since the points that ride on it come in any order.
struct alignas(64) Knot {
  Drape before;
  Drape after;
};

/// Where a block of drawn points sit on the sheet.
struct SeatBlock {
  std::array<std::array<Index, kBlockSize>, 3> corners{};  ///< Where each knot starts, in floats.
  VectorBlock weights;  ///< Of the three corners; all 0 for a point that is pinned.
};

/// Each point's offset from where the `skin` has it, as the sheet goes from before to after.
void ride_offsets(std::span<const SeatBlock> seats, std::span<const Vec3> skin,
                  std::span<const Knot> knots, std::span<Vec3> offsets);

}  // namespace clothbake
