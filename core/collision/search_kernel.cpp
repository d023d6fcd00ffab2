// Two boxes are apart if, along one axis, all corners of one feature lie beyond all corners of the
// other. So the points of two patches are compared once, into outcodes with a bit for each way
// along each axis, and a pair of features is apart if the outcodes of its corners have a bit in
// common.
#include "core/collision/search_kernel.h"

#include "core/collision/proximity.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/collision/search_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/collision/pair_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace clothbake::HWY_NAMESPACE {
namespace {

constexpr Index kFloatsInPath = sizeof(SweptPoint) / sizeof(float);

/// Metres added to the reach, for the rounding of places along the axes.
constexpr float kRoundingMargin = 1e-5F;

/// The most features of one kind in a patch.
constexpr std::size_t kMostFeatures = 3 * ContactMesh::kLargestPatch;

using CodeTag = hn::RebindToSigned<Tag>;

/// Has a byte for each point of the other patch.
using ByteRow = std::array<std::uint8_t, kBlockSize>;

/// Holds the other patch's points, and their paths along the own axes.
struct OtherPoints {
  IndexBlock points;
  std::array<FloatBlock, OwnFeatures::kAxes> starts;
  std::array<FloatBlock, OwnFeatures::kAxes> ends;
};

/// Has a row for each own point.
struct Comparisons {
  std::array<ByteRow, kBlockSize> outcodes;
  std::array<ByteRow, kBlockSize> is_same;  ///< It is only set within one mesh.
};

HWY_INLINE const float* floats_of(const BoxAxes& axes) {
  return static_cast<const float*>(static_cast<const void*>(&axes));
}

HWY_INLINE void project(const OwnFeatures& own, const OtherPatch& other,
                        const SweptPoint& first_path, OtherPoints& found) {
  for (std::size_t i = 0; i < kBlockSize; ++i) {
    found.points[i] = other.patch.point_lanes[i] + other.first_point;
  }
  const SweptPoint& path = (&first_path)[other.first_point];
  IndexBlock offsets;
  for (std::size_t i = 0; i < kBlockSize; ++i) {
    offsets[i] = other.patch.point_lanes[i] * kFloatsInPath;
  }
  for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
    const Vector from = gather(floats_of(path.start), &offsets[lane]).position;
    const Vector to = gather(floats_of(path.end), &offsets[lane]).position;
    for (std::size_t axis = 0; axis < OwnFeatures::kAxes; ++axis) {
      store(dot(from, splat(own.axes[axis])), found.starts[axis], lane);
      store(dot(to, splat(own.axes[axis])), found.ends[axis], lane);
    }
  }
}

HWY_INLINE void store_bytes(hn::Vec<CodeTag> codes, ByteRow& row, std::size_t lane) {
  const hn::Rebind<std::uint8_t, CodeTag> bytes;
  hn::StoreU(hn::TruncateTo(bytes, hn::BitCast(hn::RebindToUnsigned<Tag>(), codes)), bytes,
             &row[lane]);
}

HWY_INLINE hn::Vec<CodeTag> bit_where(Mask mask, std::size_t bit) {
  return hn::IfThenElseZero(hn::RebindMask(CodeTag(), mask),
                            hn::Set(CodeTag(), static_cast<int>(1U << bit)));
}

/// Sets the outcodes of the points against the box from `low` to `high`, widened by `reach`.
HWY_INLINE void set_outcodes(const OtherPoints& other, const SweptPoint& low,
                             const SweptPoint& high, float reach, ByteRow& row) {
  for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
    auto codes = hn::Zero(CodeTag());
    for (std::size_t axis = 0; axis < OwnFeatures::kAxes; ++axis) {
      const Float start = load(other.starts[axis], lane);
      const Float end = load(other.ends[axis], lane);
      const Float above =
          hn::Min(start - all(floats_of(high.start)[axis]), end - all(floats_of(high.end)[axis]));
      const Float below =
          hn::Max(start - all(floats_of(low.start)[axis]), end - all(floats_of(low.end)[axis]));
      codes = hn::Or3(codes, bit_where(above > all(reach), 2 * axis),
                      bit_where(below < all(-reach), 2 * axis + 1));
    }
    store_bytes(codes, row, lane);
  }
}

HWY_INLINE void compare_points(const OwnFeatures& own, const OtherPoints& other, bool is_own,
                               float reach, Comparisons& found) {
  for (unsigned left = own.used_points; left != 0; left &= left - 1) {
    const auto point = static_cast<std::size_t>(std::countr_zero(left));
    set_outcodes(other, own.along_axes[point], own.along_axes[point], reach, found.outcodes[point]);
    for (std::size_t i = 0; is_own && i < kBlockSize; ++i) {
      found.is_same[point][i] = static_cast<std::uint8_t>(other.points[i] == own.points[point]);
    }
  }
}

/// Returns a bit for each of the block's features for which `join` makes 0 of the bytes that `rows`
/// have at its corners.
template <class Join, class... Rows>
HWY_INLINE unsigned zero_bits(const FeatureBlock& block, Join join, const ByteRow& first,
                              const Rows&... rows) {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
  unsigned bits = 0;
  for (std::size_t lane = 0; lane < block.count; ++lane) {
    const auto at_corner = [&](std::size_t i) {
      const std::uint8_t column = block.corners[i][lane];
      int value = first[column];
      ((value = join(value, rows[column])), ...);
      return value;
    };
    if (join(join(at_corner(0), at_corner(1)), at_corner(2)) == 0) bits |= 1U << lane;
  }
  return bits;
#else
  const hn::FixedTag<std::uint8_t, kBlockSize> tag;
  auto row = hn::LoadU(tag, first.data());
  ((row = join(row, hn::LoadU(tag, rows.data()))), ...);
  const auto a = hn::TableLookupBytes(row, hn::LoadU(tag, block.corners[0].data()));
  const auto b = hn::TableLookupBytes(row, hn::LoadU(tag, block.corners[1].data()));
  const auto c = hn::TableLookupBytes(row, hn::LoadU(tag, block.corners[2].data()));
  return bits_of(tag, join(join(a, b), c) == hn::Zero(tag), 0);
#endif
}

constexpr auto kBoth = [](auto a, auto b) HWY_ATTR { return a & b; };
constexpr auto kEither = [](auto a, auto b) HWY_ATTR { return a | b; };

HWY_INLINE Triangle points_at(const IndexBlock& points, const PatchCorners& corners) {
  return {points[corners[0]], points[corners[1]], points[corners[2]]};
}

/// Holds one block of the other patch's features, with a bit for each that may be near.
struct Candidates {
  FeatureKind own_kind;
  const FeatureBlock* block;
  unsigned bits;
};

HWY_INLINE void add_block_pairs(const OwnFeatures& own, const OtherPatch& other,
                                const IndexBlock& points, const Comparisons& compared,
                                const Candidates& candidates, std::vector<BoxPair>& pairs) {
  const std::vector<PatchCorners>& features = own.features[candidates.own_kind];
  const FeatureBlock block = *candidates.block;
  const auto& [outcodes, is_same] = compared;
  // Few features have any partner, and listing those without a branch is much faster.
  std::array<unsigned, kMostFeatures + 1> found;
  std::size_t count = 0;
  unsigned number = 0;
  for (const auto& [a, b, c] : features) {
    const unsigned bits =
        candidates.bits & zero_bits(block, kBoth, outcodes[a], outcodes[b], outcodes[c]);
    found[count] = number++ << kBlockSize | bits;
    count += static_cast<std::size_t>(bits != 0);
  }
  for (const unsigned each : std::span(found).first(count)) {
    const PatchCorners& corners = features[each >> kBlockSize];
    unsigned bits = each & candidates.bits;
    if (other.is_own) {
      bits &=
          zero_bits(block, kEither, is_same[corners[0]], is_same[corners[1]], is_same[corners[2]]);
    }
    const Triangle own_points = points_at(own.points, corners);
    for (; bits != 0; bits &= bits - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(bits));
      pairs.push_back({own_points, points_at(points, corners_of(block, lane)), other.index});
    }
  }
}

/// Holds, for each reason why a pair may not touch, the lanes in which it holds.
using Separations = std::array<Mask, 7>;

/// Works as `measure_pairs` does, but compares squares and so needs no division or root.
HWY_INLINE Separations separations(bool is_face, const PairSides& sides, float reach,
                                   float overhang) {
  // In millimetres, the products of up to ten lengths stay within the range of a float.
  constexpr float kScale = 1000.0F;
  const Vector offset = sides.offset * all(kScale);
  const Vector first = sides.first * all(kScale);
  const Vector second = sides.second * all(kScale);
  reach *= kScale;
  overhang *= kScale;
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
                               const PairOffsets& offsets, float reach, float overhang) {
  unsigned bits = 0;
  for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
    const auto at = [&](const BoxAxes& time) HWY_ATTR {
      return separations(is_face, gather_sides(is_face, floats_of(time), offsets, lane), reach,
                         overhang);
    };
    const Separations at_start = at(first_path.start);
    const Separations at_end = at(first_path.end);
    Mask is_apart = hn::And(at_start[0], at_end[0]);
    for (std::size_t i = 1; i < at_start.size(); ++i) {
      is_apart = hn::Or(is_apart, hn::And(at_start[i], at_end[i]));
    }
    bits |= bits_of(Tag(), is_apart, lane);
  }
  return bits;
}

}  // namespace

void add_box_pairs(const OwnFeatures& own, const OtherPatch& other,
                   std::span<const SweptPoint> paths, float reach,
                   std::array<std::vector<BoxPair>, 3>& pairs) {
  reach += kRoundingMargin;
  OtherPoints others;
  project(own, other, paths[0], others);
  const auto& [min_start, min_end, max_start, max_end] = own.extent;
  ByteRow outcodes;
  set_outcodes(others, {min_start, min_end}, {max_start, max_end}, reach, outcodes);
  std::array<Candidates, 2 + blocks_for(kMostFeatures) + 1> candidates;
  std::size_t count = 0;
  for (const FeatureKind kind : {kVertices, kEdges, kFaces}) {
    if (other.partners[kind] > kFaces) continue;
    for (const FeatureBlock& block : other.patch.features[other.partners[kind]]) {
      const unsigned bits = zero_bits(block, kBoth, outcodes) & ((1U << block.count) - 1);
      candidates[count] = {kind, &block, bits};
      count += static_cast<std::size_t>(bits != 0);
    }
  }
  if (count == 0) return;
  Comparisons compared;
  compare_points(own, others, other.is_own, reach, compared);
  for (const Candidates& each : std::span(candidates).first(count)) {
    add_block_pairs(own, other, others.points, compared, each, pairs[each.own_kind]);
  }
}

HWY_FLATTEN void keep_touching(FeatureKind kind, std::span<const SweptPoint> paths, float reach,
                               float overhang, std::vector<BoxPair>& pairs) {
  std::size_t kept = 0;
  for (std::size_t first = 0; first < pairs.size(); first += kBlockSize) {
    const std::size_t count = std::min(kBlockSize, pairs.size() - first);
    PairOffsets offsets{};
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

void add_box_pairs(const OwnFeatures& own, const OtherPatch& other,
                   std::span<const SweptPoint> paths, float reach,
                   std::array<std::vector<BoxPair>, 3>& pairs) {
  HWY_DYNAMIC_DISPATCH(add_box_pairs)(own, other, paths, reach, pairs);
}

void keep_touching(FeatureKind kind, std::span<const SweptPoint> paths, float reach, float overhang,
                   std::vector<BoxPair>& pairs) {
  HWY_DYNAMIC_DISPATCH(keep_touching)(kind, paths, reach, overhang, pairs);
}

}  // namespace clothbake
#endif
