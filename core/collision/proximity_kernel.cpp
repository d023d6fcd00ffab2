#include <bit>

#include "core/collision/proximity.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/collision/proximity_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/collision/pair_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace clothbake::HWY_NAMESPACE {
namespace {

/// Features are never held further apart than this share of their distance in the bind shape.
constexpr float kShareOfRestGap = 0.7F;
/// Metres beyond its gap within which a pair is near, since other corrections may yet close it.
constexpr float kNearMargin = 0.001F;
/// Metres by which a pair may overhang as it passes, and still have gone through and not round.
constexpr float kPassingMargin = 0.0005F;

/// Describes where the vertex projects onto the face's plane, or where the edges' lines are
/// nearest.
struct Projection {
  Mask is_valid;  ///< It is false for a collapsed face or parallel edges.
  Vector normal;
  Float u;  ///< This and `v` are not clamped to the features.
  Float v;
  Float height;  ///< The first feature's signed distance along `normal`.
  /// How far the nearest points lie outside the features, in their plane; negative if inside.
  Float overhang;
};

HWY_INLINE Float signed_square(Float value) { return value * hn::Abs(value); }
HWY_INLINE Float clamped(Float share) { return hn::Min(hn::Max(share, all(0)), all(1)); }
HWY_INLINE Float length_of(const Vector& vector) { return hn::Sqrt(dot(vector, vector)); }

/// Returns a squared length that can be divided by. Targets differ in what they make of a NaN.
HWY_INLINE Float divisor_of(const Vector& vector) { return dot(vector, vector) + all(1e-30F); }

HWY_INLINE Vector offset_at(const PairSides& sides, Float u, Float v) {
  return sub_scaled(sub_scaled(sides.offset, sides.first, u), sides.second, v);
}

HWY_INLINE Projection project(bool is_face, const PairSides& sides) {
  const auto& [offset, first, second] = sides;
  const Vector area = cross(first, second);
  const Float area_squared = divisor_of(area);
  const Float first_squared = divisor_of(first);
  const Float second_squared = divisor_of(second);
  const Float per_area = all(1) / hn::Sqrt(area_squared);
  const Vector normal = area * per_area;
  const Vector across = cross(normal, offset) * per_area;
  const Float u = dot(across, second);
  const Float v = hn::Neg(dot(across, first));
  const auto beyond_ends = [](Float share) HWY_ATTR {
    return signed_square(hn::Max(hn::Neg(share), share - all(1)));
  };
  const Float beyond =
      is_face ? area_squared * hn::Max(hn::Max(signed_square(hn::Neg(u)) / second_squared,
                                               signed_square(hn::Neg(v)) / first_squared),
                                       signed_square(u + v - all(1)) / divisor_of(first - second))
              : hn::Max(beyond_ends(u) * first_squared, beyond_ends(v) * second_squared);
  return {
      area_squared > mul_add(first_squared * second_squared, all(kLeastSquaredSine), all(2e-30F)),
      normal,
      u,
      v,
      dot(offset, normal),
      hn::CopySign(hn::Sqrt(hn::Abs(beyond)), beyond)};
}

/// Sets `u` and `v` to the place on the face's outline that is nearest to the vertex.
HWY_INLINE void nearest_on_outline(const PairSides& sides, Float& u, Float& v) {
  const auto& [offset, first, second] = sides;
  const auto along = [](const Vector& arm, const Vector& side)
                         HWY_ATTR { return clamped(dot(arm, side) / divisor_of(side)); };
  Float least = all(kInfinity);
  const auto consider = [&](Float at_u, Float at_v) HWY_ATTR {
    const Vector left = offset_at(sides, at_u, at_v);
    const Mask is_nearer = dot(left, left) < least;
    least = hn::IfThenElse(is_nearer, dot(left, left), least);
    u = hn::IfThenElse(is_nearer, at_u, u);
    v = hn::IfThenElse(is_nearer, at_v, v);
  };
  consider(along(offset, first), all(0));
  consider(all(0), along(offset, second));
  const Float share = along(offset - first, second - first);
  consider(all(1) - share, share);
}

/// Returns the lanes that have come through from the other side since they were at `before`, and
/// have not gone round an edge.
HWY_INLINE Mask has_passed_through(bool is_face, const PairSides& before, const Projection& here) {
  const Float was = dot(offset_at(before, here.u, here.v), here.normal);
  const Mask may_have = hn::And(here.is_valid, was * here.height <= all(0));
  if (none(may_have)) return may_have;
  const Projection earlier = project(is_face, before);
  const Mask has_changed_side = hn::And(
      earlier.is_valid, earlier.height * dot(earlier.normal, here.normal) * here.height < all(0));
  const Float share = hn::Abs(earlier.height) / (hn::Abs(earlier.height) + hn::Abs(here.height));
  const Float overhang = mul_add(here.overhang - earlier.overhang, share, earlier.overhang);
  return hn::And(hn::And(may_have, has_changed_side), overhang < all(kPassingMargin));
}

struct Measures {
  FloatBlock u;
  FloatBlock v;
  FloatBlock gaps;  ///< They start as the pairs' thicknesses.
  FloatBlock rooms;
  VectorBlock normals;
};

/// Measures the pairs from `lane` on, and returns the lanes that are near.
HWY_INLINE Mask measure_lanes(bool is_face, const PointPlaces& places, const PairOffsets& offsets,
                              std::size_t lane, Measures& found) {
  const auto sides_in = [&](std::span<const Vec3> list) HWY_ATTR {
    return gather_sides(is_face, &list.front().x, offsets, lane);
  };
  const PairSides now = sides_in(places.now);
  const Projection here = project(is_face, now);
  const Mask is_inside = here.overhang <= all(0);
  Float u = clamped(here.u);
  Float v = clamped(here.v);
  if (is_face) {
    nearest_on_outline(now, u, v);
    u = hn::IfThenElse(is_inside, here.u, u);
    v = hn::IfThenElse(is_inside, here.v, v);
  }
  const Vector offset = offset_at(now, u, v);
  const Float distance = length_of(offset);
  const Float gap =
      hn::Min(load(found.gaps, lane),
              all(kShareOfRestGap) * length_of(offset_at(sides_in(places.rest), u, v)));
  const Mask has_passed = has_passed_through(is_face, sides_in(places.before), here);

  const Mask is_turned = hn::Xor(here.height < all(0), has_passed);
  Vector normal = here.normal * hn::IfThenElse(is_turned, all(-1), all(1));
  if (is_face) {
    normal = select(hn::Or(has_passed, is_inside), normal, unit_or(offset, splat(Vec3(0))));
  }
  const Float room =
      hn::Max(neg_mul_add(all(kHardShare), gap, is_face ? distance : hn::Abs(here.height)),
              hn::Max(here.overhang, all(0)) * all(is_face ? 0 : 1));
  store(u, found.u, lane);
  store(v, found.v, lane);
  store(gap, found.gaps, lane);
  store(hn::IfThenElseZero(hn::AndNot(has_passed, here.is_valid), room), found.rooms, lane);
  store(normal, found.normals, lane);
  const Mask can_touch = is_face ? here.is_valid : hn::And(here.is_valid, is_inside);
  return hn::Or(has_passed, hn::And(can_touch, distance <= gap + all(kNearMargin)));
}

template <bool kIsFace>
HWY_FLATTEN void measure_kind(std::span<const FeaturePair> pairs, std::span<const Index> chosen,
                              const PointPlaces& places, std::span<float> rooms,
                              std::vector<NearPair>& near) {
  Measures found{};
  PairOffsets offsets{};
  for (std::size_t first = 0; first < chosen.size(); first += kBlockSize) {
    const std::size_t count = std::min(kBlockSize, chosen.size() - first);
    for (std::size_t lane = 0; lane < count; ++lane) {
      const FeaturePair& pair = pairs[chosen[first + lane]];
      for (std::size_t i = 0; i < offsets.size(); ++i) offsets[i][lane] = 3 * pair.points[i];
      found.gaps[lane] = pair.material.thickness;
    }
    unsigned bits = 0;
    for (std::size_t lane = 0; lane < count; lane += kLanes) {
      bits |= bits_of(Tag(), measure_lanes(kIsFace, places, offsets, lane, found), lane);
    }
    for (std::size_t lane = 0; lane < count; ++lane) {
      rooms[chosen[first + lane]] = found.rooms[lane];
    }
    for (bits &= (1U << count) - 1; bits != 0; bits &= bits - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(bits));
      const float u = found.u[lane];
      const float v = found.v[lane];
      near.push_back({chosen[first + lane],
                      kIsFace ? Vec4(1, u + v - 1, -u, -v) : Vec4(1 - u, u, v - 1, -v),
                      get_lane(found.normals, lane), found.gaps[lane]});
    }
  }
}

}  // namespace

void measure_pairs(std::span<const FeaturePair> pairs, std::span<const Index> chosen,
                   const PointPlaces& places, std::span<float> rooms, std::vector<NearPair>& near) {
  if (chosen.empty()) return;
  const bool is_face = pairs[chosen.front()].kind == PairKind::kVertexFace;
  (is_face ? measure_kind<true> : measure_kind<false>)(pairs, chosen, places, rooms, near);
}

}  // namespace clothbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clothbake {

HWY_EXPORT(measure_pairs);

void measure_pairs(std::span<const FeaturePair> pairs, std::span<const Index> chosen,
                   const PointPlaces& places, std::span<float> rooms, std::vector<NearPair>& near) {
  HWY_DYNAMIC_DISPATCH(measure_pairs)(pairs, chosen, places, rooms, near);
}

}  // namespace clothbake
#endif
