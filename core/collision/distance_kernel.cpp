#include "core/collision/distance_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/collision/distance_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/base/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace clothbake::HWY_NAMESPACE {
namespace {

using Four = std::array<Vector, 4>;
using Weights = std::array<Float, 4>;

constexpr float kTinySquare = 1e-30F;

HWY_INLINE Four gather_pairs(std::span<const Vec3> points, const DistanceBlock& block,
                             std::size_t lane) {
  const auto at = [&](std::size_t i)
                      HWY_ATTR { return gather(&points[0].x, &block.points[i][lane]).position; };
  return {at(0), at(1), at(2), at(3)};
}

HWY_INLINE Vector weighted(const Four& points, const Weights& weights) {
  return add_scaled(points[0] * weights[0], points[1], weights[1]) +
         add_scaled(points[2] * weights[2], points[3], weights[3]);
}

HWY_INLINE Float within_unit(Float value) { return hn::Min(hn::Max(value, all(0)), all(1)); }

/// Holds where two features are nearest.
struct Nearest {
  Weights weights;
  Float overhang;    ///< For edges, as in `Proximity`; 0 for a face.
  Mask is_parallel;  ///< For edges that have no one nearest place.
};

/// Holds `u` and `v` of `proximity_of`, and the lanes in which they mean something.
struct Projection {
  Float u;
  Float v;
  Mask is_valid;
};

HWY_INLINE Projection project(const Vector& offset, const Vector& first, const Vector& second) {
  const Vector normal = cross(first, second);
  const Float area = dot(normal, normal);
  const Vector across = cross(normal, offset) * (all(1) / (area + all(kTinySquare)));
  return {dot(across, second), hn::Neg(dot(across, first)),
          area > dot(first, first) * dot(second, second) * all(kLeastSquaredSine)};
}

HWY_INLINE Nearest nearest_on_face(const Four& points) {
  const Vector offset = points[0] - points[1];
  const Vector first = points[2] - points[1];
  const Vector second = points[3] - points[1];
  const Projection foot = project(offset, first, second);
  Float u = foot.u;
  Float v = foot.v;
  const Mask is_inside = hn::And(foot.is_valid, hn::Min(hn::Min(u, v), all(1) - u - v) >= all(0));
  Float least = hn::IfThenElse(is_inside, all(-1), all(kInfinity));
  const auto along = [](const Vector& arm, const Vector& edge) HWY_ATTR {
    return within_unit(dot(arm, edge) / (dot(edge, edge) + all(kTinySquare)));
  };
  const auto consider = [&](Float own_u, Float own_v) HWY_ATTR {
    const Vector way = sub_scaled(sub_scaled(offset, first, own_u), second, own_v);
    const Mask is_nearer = dot(way, way) < least;
    least = hn::IfThenElse(is_nearer, dot(way, way), least);
    u = hn::IfThenElse(is_nearer, own_u, u);
    v = hn::IfThenElse(is_nearer, own_v, v);
  };
  consider(along(offset, first), all(0));
  consider(all(0), along(offset, second));
  const Float share = along(offset - first, second - first);
  consider(all(1) - share, share);
  return {{all(1), u + v - all(1), hn::Neg(u), hn::Neg(v)}, all(0), hn::FirstN(Tag(), 0)};
}

/// Edges that are parallel or overhang cannot touch; their ends meet faces instead.
HWY_INLINE Nearest nearest_on_edges(const Four& points) {
  const Vector first = points[0] - points[1];
  const Vector second = points[3] - points[2];
  const Projection foot = project(points[0] - points[2], first, second);
  const Float u = hn::IfThenElseZero(foot.is_valid, within_unit(foot.u));
  const Float v = hn::IfThenElseZero(foot.is_valid, within_unit(foot.v));
  const Float beyond = hn::Max((foot.u - u) * (foot.u - u) * dot(first, first),
                               (foot.v - v) * (foot.v - v) * dot(second, second));
  return {{all(1) - u, u, v - all(1), hn::Neg(v)}, hn::Sqrt(beyond), hn::Not(foot.is_valid)};
}

/// Measures the pairs in the lanes of `wanted`, which have moved `overshoot` metres beyond their
/// leeway. Returns the lanes in which a pair is near, or may have jumped across its gap.
HWY_INLINE Mask measure(PairKind kind, const Four& points, const Four& rest, Mask wanted,
                        Float overshoot, DistanceBlock& block, std::size_t lane) {
  const Nearest nearest =
      kind == PairKind::kVertexFace ? nearest_on_face(points) : nearest_on_edges(points);
  const Vector offset = weighted(points, nearest.weights);
  const Vector at_rest = weighted(rest, nearest.weights);
  const Float gap =
      hn::Min(load(block.thickness, lane), hn::Sqrt(dot(at_rest, at_rest)) * all(kShareOfRestGap));
  const Float leeway = hn::Max(hn::Sqrt(dot(offset, offset)) - gap, nearest.overhang);
  const auto update = [&](Float value, FloatBlock& field) HWY_ATTR {
    store(hn::IfThenElse(wanted, value, load(field, lane)), field, lane);
  };
  for (std::size_t i = 0; i < 4; ++i) update(nearest.weights[i], block.weights[i]);
  store(select(wanted, offset, load(block.offset, lane)), block.offset, lane);
  const Float kept = hn::IfThenElse(nearest.is_parallel, all(kLeastLeeway), leeway);
  update(kept * kept, block.squared_leeway);
  return hn::Or(hn::AndNot(nearest.is_parallel, leeway <= all(kLeastLeeway)),
                overshoot > gap * all(0.5F));
}

}  // namespace

void watch_distances(PairKind kind, std::span<const Vec3> points, std::span<const Vec3> rest,
                     std::span<DistanceBlock> blocks, std::span<unsigned> near_bits) {
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    DistanceBlock& block = blocks[index];
    near_bits[index] = 0;
    for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
      const Four now = gather_pairs(points, block, lane);
      const Vector was = load(block.offset, lane);
      const Vector change =
          weighted(now, {load(block.weights[0], lane), load(block.weights[1], lane),
                         load(block.weights[2], lane), load(block.weights[3], lane)}) -
          was;
      const Float squared = dot(change, change);
      const Float allowed = load(block.squared_leeway, lane);
      const Mask is_stale = squared > allowed;
      if (none(is_stale)) continue;
      const Float overshoot =
          hn::IfThenElseZero(allowed > all(0), hn::Sqrt(squared) - hn::Sqrt(hn::Abs(allowed)));
      const Mask is_near =
          measure(kind, now, gather_pairs(rest, block, lane), is_stale, overshoot, block, lane);
      near_bits[index] |= bits_of(hn::And(is_stale, is_near), lane);
    }
  }
}

}  // namespace clothbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clothbake {

HWY_EXPORT(watch_distances);

void watch_distances(PairKind kind, std::span<const Vec3> points, std::span<const Vec3> rest,
                     std::span<DistanceBlock> blocks, std::span<unsigned> near_bits) {
  HWY_DYNAMIC_DISPATCH(watch_distances)(kind, points, rest, blocks, near_bits);
}

}  // namespace clothbake
#endif
