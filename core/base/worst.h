#pragma once

#include "core/base/vectors.h"

namespace clothbake {

/// The largest value of a measure, and where it is.
struct Worst {
  float value = 0.0F;
  std::size_t frame = 0;    ///< Among the written ones.
  Index vertex = kNoIndex;  ///< Of the mesh; kNoIndex while the value is 0.
};

inline void include(Worst& worst, float value, std::size_t frame, Index vertex) {
  if (value > worst.value) worst = {value, frame, vertex};
}

}  // namespace clothbake
