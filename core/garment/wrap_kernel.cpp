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

HWY_INLINE std::array<Vector, 3> axes_of(const Saddles& saddles, std::size_t lane) {
  const Vector normal = load(saddles.normal, lane);
  const Vector side = load(saddles.side, lane);
  return {normal, side, cross(normal, side)};
}

HWY_INLINE Vector offset_between(const Saddles& from, const Saddles& to, std::size_t lane,
                                 const Vector& skin) {
  const Vector arm = skin - load(from.point, lane);
  const std::array before = axes_of(from, lane);
  const std::array after = axes_of(to, lane);
  Vector offset = load(to.point, lane) - load(from.point, lane);
  for (std::size_t i = 0; i < 3; ++i) {
    offset = add_scaled(offset, after[i] - before[i], dot(arm, before[i]));
  }
  return offset;
}

/// Moves `offset` towards the point that is at `place` in the axes of `to`, by at most its length.
HWY_INLINE Vector towards_place(const Vector& offset, const Vector& place, const Saddles& to,
                                std::size_t lane, const Vector& skin) {
  const std::array axes = axes_of(to, lane);
  Vector way = load(to.point, lane) - skin - offset;
  way =
      add_scaled(add_scaled(add_scaled(way, axes[0], place.x), axes[1], place.y), axes[2], place.z);
  const Float squared = dot(way, way) + all(1e-30F);
  return add_scaled(offset, way, hn::Sqrt(hn::Min(dot(offset, offset), squared) / squared));
}

}  // namespace

void find_local_places(std::span<const BarycentricBlock> barycentrics, std::span<const Vec3> points,
                       std::span<const WrapVertex> wrap_vertices, std::span<VectorBlock> places) {
  Saddles saddles;
  for (std::size_t first = 0; first < points.size(); first += kLanes) {
    const std::size_t lane = first % kBlockSize;
    find_saddles(barycentrics[first / kBlockSize], lane, wrap_vertices.front().before, saddles);
    square_up(saddles, lane);
    const Vector arm = read(points, first) - load(saddles.point, lane);
    const std::array axes = axes_of(saddles, lane);
    store({dot(arm, axes[0]), dot(arm, axes[1]), dot(arm, axes[2])}, places[first / kBlockSize],
          lane);
  }
}

// The work is split into three short loops, whose iterations the processor can overlap. One long
// loop would mostly stall.
void wrap_offsets(std::span<const BarycentricBlock> barycentrics,
                  std::span<const VectorBlock> places, std::span<const Vec3> skin,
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
      const Vector own = read(skin, first + lane);
      Vector offset = offset_between(saddles[0], saddles[1], lane, own);
      if (!places.empty()) {
        offset =
            towards_place(offset, load(places[first / kBlockSize], lane), saddles[1], lane, own);
      }
      write(offset, offsets, first + lane);
    }
  }
}

}  // namespace clothbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clothbake {

HWY_EXPORT(find_local_places);
HWY_EXPORT(wrap_offsets);

void find_local_places(std::span<const BarycentricBlock> barycentrics, std::span<const Vec3> points,
                       std::span<const WrapVertex> wrap_vertices, std::span<VectorBlock> places) {
  HWY_DYNAMIC_DISPATCH(find_local_places)(barycentrics, points, wrap_vertices, places);
}

void wrap_offsets(std::span<const BarycentricBlock> barycentrics, std::span<const Vec3> skin,
                  std::span<const WrapVertex> wrap_vertices, std::span<Vec3> offsets) {
  wrap_offsets(barycentrics, {}, skin, wrap_vertices, offsets);
}

void wrap_offsets(std::span<const BarycentricBlock> barycentrics,
                  std::span<const VectorBlock> places, std::span<const Vec3> skin,
                  std::span<const WrapVertex> wrap_vertices, std::span<Vec3> offsets) {
  HWY_DYNAMIC_DISPATCH(wrap_offsets)(barycentrics, places, skin, wrap_vertices, offsets);
}

}  // namespace clothbake
#endif
