// Tracks the maximum of a per-vertex measure over a bake, for reports and comparisons.
#pragma once

#include "core/base/vectors.h"

namespace clothbake {

/// The largest value of a measure, and the frame and vertex where it occurs.
struct Worst {
  float value = 0.0F;
  std::size_t frame = 0;    ///< An index among the written frames.
  Index vertex = kNoIndex;  ///< A vertex of the mesh; kNoIndex while `value` is 0.
};

/// Records `value` and its location if it exceeds the largest so far.
inline void include(Worst& worst, float value, std::size_t frame, Index vertex) {
  if (value > worst.value) worst = {value, frame, vertex};
}

}  // namespace clothbake
