#include "core/collision/search_kernel.h"

#include "core/collision/proximity.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/collision/search_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/base/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace clothbake::HWY_NAMESPACE {
namespace {

constexpr Index kFloatsInPath = sizeof(SweptPoint) / sizeof(float);
constexpr std::size_t kAxes = 4;

using IndexTag = hn::RebindToUnsigned<Tag>;
using IndexBlock = std::array<Index, kBlockSize>;

HWY_INLINE const float* floats_of(const BoxAxes& axes) {
  return static_cast<const float*>(static_cast<const void*>(&axes));
}

/// Returns a bit for each lane of `mask`, moved up by `lane`.
HWY_INLINE unsigned bits_of(Mask mask, std::size_t lane) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Tag(), mask, bytes.data());
  return (bytes[0] | unsigned{bytes[1]} << 8U) << lane;
}

/// Holds the boxes of a block of features at one time, axis by axis.
struct BoxBlock {
  std::array<FloatBlock, kAxes> min;
  std::array<FloatBlock, kAxes> max;
};

HWY_INLINE void fit_boxes(const float* points, std::span<const IndexBlock> offsets, float reach,
                          BoxBlock& boxes) {
  for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
    const auto axes_at = [&](const IndexBlock& corner) HWY_ATTR {
      const auto [position, diagonal] = gather(points, &corner[lane]);
      return std::array{position.x, position.y, position.z, diagonal};
    };
    auto low = axes_at(offsets[0]);
    auto high = low;
    for (const IndexBlock& corner : offsets.subspan(1)) {
      const auto own = axes_at(corner);
      for (std::size_t axis = 0; axis < kAxes; ++axis) {
        low[axis] = hn::Min(low[axis], own[axis]);
        high[axis] = hn::Max(high[axis], own[axis]);
      }
    }
    for (std::size_t axis = 0; axis < kAxes; ++axis) {
      store(low[axis] - all(reach), boxes.min[axis], lane);
      store(high[axis] + all(reach), boxes.max[axis], lane);
    }
  }
}

/// Returns a bit for each of the block's features that `own` stays apart from, or shares a point
/// with.
HWY_INLINE unsigned excluded_bits(const BoxedFeature& own, const BoxBlock& start,
                                  const BoxBlock& end, std::span<const IndexBlock> offsets) {
  unsigned bits = 0;
  for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
    Float gap = all(0);
    for (std::size_t axis = 0; axis < kAxes; ++axis) {
      const Float above = hn::Min(all(own.box.min_start[axis]) - load(start.max[axis], lane),
                                  all(own.box.min_end[axis]) - load(end.max[axis], lane));
      const Float below = hn::Min(load(start.min[axis], lane) - all(own.box.max_start[axis]),
                                  load(end.min[axis], lane) - all(own.box.max_end[axis]));
      gap = hn::Max(gap, hn::Max(above, below));
    }
    Mask is_excluded = gap > all(0);
    for (const IndexBlock& corner : offsets) {
      const auto others = hn::LoadU(IndexTag(), &corner[lane]);
      for (const Index point : own.points) {
        const auto is_same = others == hn::Set(IndexTag(), point * kFloatsInPath);
        is_excluded = hn::Or(is_excluded, hn::RebindMask(Tag(), is_same));
      }
    }
    bits |= bits_of(is_excluded, lane);
  }
  return bits;
}

/// Holds, for each reason why a pair may not touch, the lanes in which it holds.
using Separations = std::array<Mask, 7>;

/// Works as `proximity_of` does, but compares squares and so needs no division or root.
HWY_INLINE Separations separations(bool is_face, const std::array<Vector, 4>& points, float reach,
                                   float overhang) {
  const Vector& origin = points[is_face ? 1 : 2];
  const Vector offset = points[0] - origin;
  const Vector first = points[is_face ? 2 : 0] - points[1];
  const Vector second = points[3] - origin;
  const Vector normal = cross(first, second);
  const Float area = dot(normal, normal);
  const Float first_squared = dot(first, first);
  const Float second_squared = dot(second, second);
  const Mask is_valid = area > first_squared * second_squared * all(kLeastSquaredSine);
  const Vector across = cross(normal, offset);
  const Float u = dot(across, second);  // Both are times `area`.
  const Float v = hn::Neg(dot(across, first));
  const Float allowed = area * all(overhang * overhang);
  const auto exceeds = [&](Float excess, Float factor, Float limit) HWY_ATTR {
    return hn::And(is_valid, excess * hn::Abs(excess) * factor > limit);
  };
  const Float volume = dot(offset, normal);
  const Mask is_above = exceeds(volume, all(1), area * all(reach * reach));
  const Mask is_below = exceeds(hn::Neg(volume), all(1), area * all(reach * reach));
  if (is_face) {
    const Vector third = first - second;
    const Mask is_beyond = exceeds(u + v - area, all(1), allowed * dot(third, third));
    return {hn::Not(is_valid),
            is_above,
            is_below,
            is_beyond,
            is_beyond,
            exceeds(hn::Neg(u), all(1), allowed * second_squared),
            exceeds(hn::Neg(v), all(1), allowed * first_squared)};
  }
  return {hn::Not(is_valid),
          is_above,
          is_below,
          exceeds(hn::Neg(u), first_squared, allowed * area),
          exceeds(u - area, first_squared, allowed * area),
          exceeds(hn::Neg(v), second_squared, allowed * area),
          exceeds(v - area, second_squared, allowed * area)};
}

/// Returns a bit for each pair of the block that is apart for the same reason at both ends of its
/// path. `offsets` has the pairs' four points.
HWY_INLINE unsigned apart_bits(bool is_face, const SweptPoint& first_path,
                               const std::array<IndexBlock, 4>& offsets, float reach,
                               float overhang) {
  // In millimetres, the products of up to ten lengths stay within the range of a float.
  constexpr float kScale = 1000.0F;
  unsigned bits = 0;
  for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
    const auto at = [&](const BoxAxes& time) HWY_ATTR {
      const auto point = [&](std::size_t i) HWY_ATTR {
        return gather(floats_of(time), &offsets[i][lane]).position * all(kScale);
      };
      return separations(is_face, {point(0), point(1), point(2), point(3)}, reach * kScale,
                         overhang * kScale);
    };
    const Separations at_start = at(first_path.start);
    const Separations at_end = at(first_path.end);
    Mask is_apart = hn::And(at_start[0], at_end[0]);
    for (std::size_t i = 1; i < at_start.size(); ++i) {
      is_apart = hn::Or(is_apart, hn::And(at_start[i], at_end[i]));
    }
    bits |= bits_of(is_apart, lane);
  }
  return bits;
}

}  // namespace

void add_box_pairs(std::span<const BoxedFeature> own, const PatchFeatures& others,
                   std::span<const SweptPoint> paths, float reach, std::vector<BoxPair>& pairs) {
  std::uint64_t near = 0;
  for (std::size_t i = 0; i < own.size(); ++i) {
    near |= static_cast<std::uint64_t>(may_meet(own[i].box, others.region)) << i;
  }
  if (near == 0) return;
  for (const FeatureBlock& block : others.blocks) {
    std::array<IndexBlock, 3> all_offsets;
    const std::span offsets = std::span(all_offsets).first(others.corners);
    for (std::size_t corner = 0; corner < offsets.size(); ++corner) {
      for (std::size_t lane = 0; lane < kBlockSize; ++lane) {
        offsets[corner][lane] = (block.corners[corner][lane] + others.first_point) * kFloatsInPath;
      }
    }
    BoxBlock start;
    BoxBlock end;
    fit_boxes(floats_of(paths[0].start), offsets, reach, start);
    fit_boxes(floats_of(paths[0].end), offsets, reach, end);
    for (std::uint64_t left = near; left != 0; left &= left - 1) {
      const BoxedFeature& feature = own[static_cast<std::size_t>(std::countr_zero(left))];
      for (unsigned bits = ~excluded_bits(feature, start, end,
                                          offsets.first(others.is_own ? offsets.size() : 0)) &
                           ((1U << block.count) - 1);
           bits != 0; bits &= bits - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(bits));
        pairs.push_back({feature.points, points_of(block, lane, others.first_point), others.patch});
      }
    }
  }
}

void keep_touching(FeatureKind kind, std::span<const SweptPoint> paths, float reach, float overhang,
                   std::vector<BoxPair>& pairs) {
  std::size_t kept = 0;
  for (std::size_t first = 0; first < pairs.size(); first += kBlockSize) {
    const std::size_t count = std::min(kBlockSize, pairs.size() - first);
    std::array<IndexBlock, 4> offsets{};
    for (std::size_t lane = 0; lane < count; ++lane) {
      const std::array<Index, 4> points = pair_points(kind, pairs[first + lane]);
      for (std::size_t i = 0; i < points.size(); ++i) offsets[i][lane] = points[i] * kFloatsInPath;
    }
    const unsigned apart = apart_bits(kind != kEdges, paths[0], offsets, reach, overhang);
    for (unsigned bits = ~apart & ((1U << count) - 1); bits != 0; bits &= bits - 1) {
      pairs[kept++] = pairs[first + static_cast<std::size_t>(std::countr_zero(bits))];
    }
  }
  pairs.resize(kept);
}

}  // namespace clothbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clothbake {

HWY_EXPORT(add_box_pairs);
HWY_EXPORT(keep_touching);

void add_box_pairs(std::span<const BoxedFeature> own, const PatchFeatures& others,
                   std::span<const SweptPoint> paths, float reach, std::vector<BoxPair>& pairs) {
  HWY_DYNAMIC_DISPATCH(add_box_pairs)(own, others, paths, reach, pairs);
}

void keep_touching(FeatureKind kind, std::span<const SweptPoint> paths, float reach, float overhang,
                   std::vector<BoxPair>& pairs) {
  HWY_DYNAMIC_DISPATCH(keep_touching)(kind, paths, reach, overhang, pairs);
}

}  // namespace clothbake
#endif
