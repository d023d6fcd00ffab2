// Defines the two kinds of contact between triangles: a vertex against a face, and an edge against
// an edge. Declares the SIMD kernel that measures them.
#pragma once

#include <span>
#include <vector>

#include "core/base/vectors.h"
#include "core/collision/contact_material.h"

namespace clothbake {

/// Says how four points make a pair: a vertex and a face's three corners, or two edges' ends.
enum class PairKind : std::uint8_t { kVertexFace, kEdgeEdge };

/// Edges count as parallel, and a face as collapsed, below this squared sine of their angle.
constexpr float kLeastSquaredSine = 5e-4F;

/// The share of the gap that is kept however hard the features are pressed together.
constexpr float kHardShare = 0.2F;

/// Identifies a vertex and a face, or two edges, that may touch.
struct FeaturePair {
  std::array<Index, 4> points;
  ContactMaterial material;
  PairKind kind;
  std::array<bool, 2> is_collider;  ///< For the first feature and for the second.
};

/// Describes a pair that is about as near as its gap, or nearer, or has passed through.
struct NearPair {
  Index pair;  ///< Its index among the pairs that were measured.
  /// The barycentric weights of the two nearest points, negated for the second feature.
  Vec4 weights;
  Vec3 normal;  ///< The way to push the first feature, at unit length.
  float gap;    ///< The distance to keep, in metres.
};

/// Refers to three places of every point. Each list has a spare point at its end, because the
/// kernel reads four floats at a time.
struct PointPlaces {
  std::span<const Vec3> rest;
  std::span<const Vec3> before;  ///< These say which side of each other the features belong on.
  std::span<const Vec3> now;
};

/// Measures the `chosen` pairs, which are all of one kind, and appends those that are near. Sets
/// each one's entry in `rooms` to the metres that it can close before the hard share of its gap is
/// left.
void measure_pairs(std::span<const FeaturePair> pairs, std::span<const Index> chosen,
                   const PointPlaces& places, std::span<float> rooms, std::vector<NearPair>& near);

/// Returns the vector from a pair's second feature to its first.
inline Vec3 weighted_sum(std::span<const Vec3> places, const std::array<Index, 4>& points,
                         const Vec4& weights) {
  return (places[points[0]] * weights.x + places[points[1]] * weights.y) +
         (places[points[2]] * weights.z + places[points[3]] * weights.w);
}

}  // namespace clothbake
