#include "core/bake/ride_kernel.h"

#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/bake/ride_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/cloth/particles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace clothbake::HWY_NAMESPACE {
namespace {

/// The surface at a seat: Boubekeur and Alexa, "Phong tessellation", 2008.
struct Saddle {
  Vector point;
  std::array<Vector, 3> axes;  ///< The normal, and two across it that are fixed to the triangle.
};

/// `drape` is the first knot's.
HWY_INLINE Saddle saddle_at(const SeatBlock& seats, std::size_t lane, const Drape& drape) {
  const Vector zero = splat(Vec3(0));
  const Vector weights = load(seats.weights, lane);
  const auto at = [&](const Vec4& first, std::size_t corner)
                      HWY_ATTR { return gather(&first.x, &seats.corners[corner][lane]).position; };
  const std::array points{at(drape.point, 0), at(drape.point, 1), at(drape.point, 2)};
  const Vector flat =
      add_scaled(add_scaled(points[0] * weights.x, points[1], weights.y), points[2], weights.z);
  Vector point = flat;
  Vector sum = zero;
  const auto curve_towards = [&](std::size_t corner, Float weight) HWY_ATTR {
    const Vector normal = at(drape.normal, corner);
    point = sub_scaled(point, normal, weight * dot(flat - points[corner], normal) * all(0.5F));
    sum = add_scaled(sum, normal, weight);
  };
  curve_towards(0, weights.x);
  curve_towards(1, weights.y);
  curve_towards(2, weights.z);
  const Vector normal = unit_or(sum, zero);
  const Vector side = unit_or(cross(normal, points[1] - points[0]), zero);
  return {point, {normal, side, cross(normal, side)}};
}

HWY_INLINE void prefetch(const SeatBlock& seats, std::span<const Knot> knots) {
  for (const auto& corner : seats.corners) {
    for (const Index start : corner) hwy::Prefetch(&knots.front().before.point.x + start);
  }
}

}  // namespace

void ride_offsets(std::span<const SeatBlock> seats, std::span<const Vec3> skin,
                  std::span<const Knot> knots, std::span<Vec3> offsets) {
  for (std::size_t first = 0; first < offsets.size(); first += kLanes) {
    if (first % kBlockSize == 0 && first + kBlockSize < offsets.size()) {
      prefetch(seats[first / kBlockSize + 1], knots);
    }
    const Saddle from =
        saddle_at(seats[first / kBlockSize], first % kBlockSize, knots.front().before);
    const Saddle to = saddle_at(seats[first / kBlockSize], first % kBlockSize, knots.front().after);
    const Vector arm = read(skin, first) - from.point;
    Vector offset = to.point - from.point;
    for (std::size_t i = 0; i < 3; ++i) {
      offset = add_scaled(offset, to.axes[i] - from.axes[i], dot(arm, from.axes[i]));
    }
    write(offset, offsets, first);
  }
}

}  // namespace clothbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clothbake {

HWY_EXPORT(ride_offsets);

void ride_offsets(std::span<const SeatBlock> seats, std::span<const Vec3> skin,
                  std::span<const Knot> knots, std::span<Vec3> offsets) {
  HWY_DYNAMIC_DISPATCH(ride_offsets)(seats, skin, knots, offsets);
}

}  // namespace clothbake
#endif
