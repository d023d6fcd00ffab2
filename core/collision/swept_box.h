// Bounding boxes that move linearly through an interval of time. Unlike the box around a whole
// path, two of them stay apart when their contents move side by side, however fast.
#pragma once

#include <bit>

#include "core/base/vectors.h"

namespace clothbake {

/// Holds a point's x, y and z, and its place along one diagonal, in one SIMD register.
using BoxAxes = float __attribute__((vector_size(16)));

/// Holds a box at the start and at the end of the interval. It is empty until it includes another.
struct SweptBox {
  BoxAxes min_start = BoxAxes{} + kInfinity;
  BoxAxes min_end = BoxAxes{} + kInfinity;
  BoxAxes max_start = BoxAxes{} - kInfinity;
  BoxAxes max_end = BoxAxes{} - kInfinity;
};

/// Holds a point at the start and at the end of the interval.
struct SweptPoint {
  BoxAxes start;
  BoxAxes end;
};

inline SweptPoint swept_point(const Vec3& start, const Vec3& end) {
  const auto axes = [](const Vec3& point) {
    return BoxAxes{point.x, point.y, point.z, (point.x + point.z) * 0.7071F};
  };
  return {axes(start), axes(end)};
}

inline SweptBox box_at(const SweptPoint& point) {
  return {point.start, point.end, point.start, point.end};
}

inline SweptBox merged(const SweptBox& a, const SweptBox& b) {
  return {a.min_start < b.min_start ? a.min_start : b.min_start,
          a.min_end < b.min_end ? a.min_end : b.min_end,
          a.max_start > b.max_start ? a.max_start : b.max_start,
          a.max_end > b.max_end ? a.max_end : b.max_end};
}

inline SweptBox widened(const SweptBox& box, float margin) {
  return {box.min_start - margin, box.min_end - margin, box.max_start + margin,
          box.max_end + margin};
}

/// Returns false if one axis separates the boxes in the same way at both ends of the interval.
inline bool may_meet(const SweptBox& a, const SweptBox& b) {
  const auto is_apart = ((a.min_start > b.max_start) & (a.min_end > b.max_end)) |
                        ((b.min_start > a.max_start) & (b.min_end > a.max_end));
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(is_apart);
  return (halves[0] | halves[1]) == 0;
}

}  // namespace clothbake
