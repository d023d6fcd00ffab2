// The input and the output of skinning decomposition: points that move through example frames, and
// the weights with which bones can move them alike.
#pragma once

#include <array>
#include <glm/mat4x3.hpp>

#include "core/scene/mesh.h"

namespace clothbake {

/// Takes a point from its place at rest to its place in a frame.
using BoneTransform = glm::dmat4x3;

/// A point's bones, where `Influence::joint` indexes `ExampleFrame::bones`. Unused entries have the
/// weight 0, and come last.
using PointWeights = std::array<Influence, 4>;

struct ExampleFrame {
  std::vector<Vec3> points;
  /// First the given bones, whose motion is known, and then any new ones.
  std::vector<BoneTransform> bones;
};

/// The points at rest.
struct RestPoints {
  std::vector<Vec3> places;
  std::vector<std::vector<Index>> neighbours;
  std::vector<PointWeights> weights;  ///< On the given bones alone.
  std::size_t given_bones = 0;
};

struct Decomposition {
  std::vector<PointWeights> weights;
  std::size_t bones = 0;  ///< The given ones and the new ones together.
  /// How far a bone may be off between its keys, in the points' units. It is a share of the RMS
  /// error.
  double key_slack = 0.0;
};

/// Each new bone is also drawn, by this share, to move the points around it by itself. Bones then
/// stay near their cloth, and their keys are smooth and blend well.
constexpr double kLocality = 0.004;

inline DVec3 skinned_point(const Vec3& rest, const PointWeights& weights,
                           std::span<const BoneTransform> bones) {
  DVec3 sum(0.0);
  for (const auto& [bone, weight] : weights) {
    if (weight > 0) sum += bones[bone] * DVec4(rest, 1) * static_cast<double>(weight);
  }
  return sum;
}

}  // namespace clothbake
