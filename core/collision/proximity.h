// The geometry of the two kinds of contact between triangles: a vertex against a face, and an edge
// against an edge.
#pragma once

#include "core/base/vectors.h"

namespace clothbake {

/// Says how four points make a pair: a vertex and a face's three corners, or two edges' ends.
enum class PairKind : std::uint8_t { kVertexFace, kEdgeEdge };

/// Edges count as parallel, and a face as collapsed, below this squared sine of their angle.
constexpr float kLeastSquaredSine = 5e-4F;

using PairPoints = std::array<Vec3, 4>;

/// Returns the sum of the points times their weights. With a `Proximity`'s weights, that is the
/// vector from the pair's second feature to its first.
inline Vec3 weighted_sum(const PairPoints& points, const Vec4& weights) {
  return (points[0] * weights.x + points[1] * weights.y) +
         (points[2] * weights.z + points[3] * weights.w);
}

/// Describes where the vertex projects onto the face's plane, or where the edges' lines are
/// nearest.
struct Proximity {
  /// The barycentric weights of the two nearest points, negated for the second feature. They are
  /// not clamped to the features.
  Vec4 weights{0};
  Vec3 normal{0};       ///< At unit length; 0 for a collapsed face or parallel edges.
  float height = 0.0F;  ///< The first feature's signed distance along `normal`.
  /// How far the nearest points lie outside the features, in their plane; negative if inside.
  float overhang = kInfinity;
};

Proximity proximity_of(PairKind kind, const PairPoints& points);

}  // namespace clothbake
