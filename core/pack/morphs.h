// The output of compression: baked frames as morph targets and keyframed weights.
#pragma once

#include "core/pack/layout.h"

namespace clothbake {

/// The quantisation steps that offsets are multiples of. A step of 0 means no quantisation.
struct Steps {
  float position = 0.0F;
  float direction = 0.0F;  ///< The step for normals and tangents.
};

/// The step of a signed byte that stands for -1 to 1.
constexpr float kByteStep = 1.0F / 127;

/// The quantisation step of a PCA basis's weights, used when its targets are quantised.
constexpr float kWeightStep = 1.0F / 65535;

/// One morph target, as offsets from `Morphs::base`.
struct Target {
  Row offsets;
  Steps steps;
  Index frame = kNoIndex;  ///< The frame that this target shows by itself, or kNoIndex.
};

/// The weight of one morph target.
struct Weight {
  Index target = 0;
  float value = 0.0F;  ///< From 0 to 1.
};

/// The morph weights at one keyframe. Players interpolate linearly between a take's keyframes.
struct WeightKey {
  Index frame = 0;              ///< An index into the `FrameSequence`.
  std::vector<Weight> weights;  ///< Sorted by target; unlisted targets have weight 0.
};

/// The morph animation of a run of consecutive frames, for one copy of the meshes.
struct Morphs {
  Row base;
  std::vector<Target> targets;
  std::vector<WeightKey> keys;
  float unit = 0.0F;  ///< The quantisation step of positions; a few targets may have finer ones.
};

/// Returns the largest power of two that is no more than `step`, which must be above 0.
inline float binary_step(float step) { return std::ldexp(1.0F, std::ilogb(step)); }

/// Rounds each of the target's offsets to a multiple of its quantisation step.
void round_offsets(std::span<const Segment> segments, Target& target);

inline Vec3 rounded_to_even(const Vec3& vector) {
  return {std::rint(vector.x), std::rint(vector.y), std::rint(vector.z)};
}

}  // namespace clothbake
