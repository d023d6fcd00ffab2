#include "core/garment/wrap_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/garment/wrap_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/cloth/particles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace clothbake::HWY_NAMESPACE {
namespace {

/// Holds the curved surface at a block of barycentric positions: Boubekeur and Alexa, "Phong
/// tessellation", 2008.
struct Saddles {
  VectorBlock point;
  VectorBlock normal;
  VectorBlock side;  ///< Across the normal, and fixed to the triangle.
};

/// Evaluates the surface, leaving `normal` and `side` neither orthogonal nor at unit length.
/// `corner_frame` is the `before` or `after` member of the first wrap vertex.
HWY_INLINE void find_saddles(const BarycentricBlock& barycentrics, std::size_t lane,
                             const PointNormal& corner_frame, Saddles& saddles) {
  const Vector weights = load(barycentrics.weights, lane);
  const auto at = [&](const Vec4& first, std::size_t corner) HWY_ATTR {
    return gather(&first.x, &barycentrics.corners[corner][lane]).position;
  };
  const std::array points{at(corner_frame.point, 0), at(corner_frame.point, 1),
                          at(corner_frame.point, 2)};
  const Vector flat =
      add_scaled(add_scaled(points[0] * weights.x, points[1], weights.y), points[2], weights.z);
  Vector point = flat;
  Vector sum = splat(Vec3(0));
  const auto curve_towards = [&](std::size_t corner, Float weight) HWY_ATTR {
    const Vector normal = at(corner_frame.normal, corner);
    point = sub_scaled(point, normal, weight * dot(flat - points[corner], normal) * all(0.5F));
    sum = add_scaled(sum, normal, weight);
  };
  curve_towards(0, weights.x);
  curve_towards(1, weights.y);
  curve_towards(2, weights.z);
  store(point, saddles.point, lane);
  store(sum, saddles.normal, lane);
  store(points[1] - points[0], saddles.side, lane);
}

HWY_INLINE void square_up(Saddles& saddles, std::size_t lane) {
  const Vector normal = load(saddles.normal, lane);
  store(unit_or(normal, splat(Vec3(0))), saddles.normal, lane);
  store(unit_or(cross(normal, load(saddles.side, lane)), splat(Vec3(0))), saddles.side, lane);
}

HWY_INLINE Vector offset_between(const Saddles& from, const Saddles& to, std::size_t lane,
                                 const Vector& skin) {
  const Vector arm = skin - load(from.point, lane);
  const auto axes_of = [&](const Saddles& saddles) HWY_ATTR {
    const Vector normal = load(saddles.normal, lane);
    const Vector side = load(saddles.side, lane);
    return std::array{normal, side, cross(normal, side)};
  };
  const std::array before = axes_of(from);
  const std::array after = axes_of(to);
  Vector offset = load(to.point, lane) - load(from.point, lane);
  for (std::size_t i = 0; i < 3; ++i) {
    offset = add_scaled(offset, after[i] - before[i], dot(arm, before[i]));
  }
  return offset;
}

}  // namespace

// The work is split into three short loops, whose iterations the processor can overlap. One long
// loop would mostly stall.
void wrap_offsets(std::span<const BarycentricBlock> barycentrics, std::span<const Vec3> skin,
                  std::span<const WrapVertex> wrap_vertices, std::span<Vec3> offsets) {
  std::array<Saddles, 2> saddles;
  for (std::size_t first = 0; first < offsets.size(); first += kBlockSize) {
    for (std::size_t i = 0; i < 2 * kBlockSize; i += kLanes) {
      const PointNormal& corner_frame =
          i < kBlockSize ? wrap_vertices.front().before : wrap_vertices.front().after;
      find_saddles(barycentrics[first / kBlockSize], i % kBlockSize, corner_frame,
                   saddles[i / kBlockSize]);
    }
    for (std::size_t i = 0; i < 2 * kBlockSize; i += kLanes) {
      square_up(saddles[i / kBlockSize], i % kBlockSize);
    }
    for (std::size_t lane = 0; lane < kBlockSize && first + lane < offsets.size(); lane += kLanes) {
      write(offset_between(saddles[0], saddles[1], lane, read(skin, first + lane)), offsets,
            first + lane);
    }
  }
}

}  // namespace clothbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clothbake {

HWY_EXPORT(wrap_offsets);

void wrap_offsets(std::span<const BarycentricBlock> barycentrics, std::span<const Vec3> skin,
                  std::span<const WrapVertex> wrap_vertices, std::span<Vec3> offsets) {
  HWY_DYNAMIC_DISPATCH(wrap_offsets)(barycentrics, skin, wrap_vertices, offsets);
}

}  // namespace clothbake
#endif
