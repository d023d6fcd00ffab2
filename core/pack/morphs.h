// Frames as morph targets and their weights.
#pragma once

#include "core/pack/layout.h"

namespace clothbake {

/// What offsets are multiples of; 0 if they may be any float.
struct Steps {
  float position = 0.0F;
  float direction = 0.0F;
};

/// The step of a signed byte that stands for -1 to 1.
constexpr float kByteStep = 1.0F / 127;

/// The weights of a basis are multiples of this, where its targets have steps.
constexpr float kWeightStep = 1.0F / 65535;

struct Target {
  Row offsets;
  Steps steps;
  Index frame = kNoIndex;  ///< The one that it shows by itself, if any.
};

struct Weight {
  Index target = 0;
  float value = 0.0F;  ///< From 0 to 1.
};

/// A frame that the animation has. Players blend linearly between those of one take.
struct WeightKey {
  Index frame = 0;
  std::vector<Weight> weights;  ///< In order of target; the rest are 0.
};

/// Frames that follow each other, for one copy of the meshes.
struct Morphs {
  Row base;
  std::vector<Target> targets;
  std::vector<WeightKey> keys;
  float unit = 0.0F;  ///< The step that positions have, but for a few targets with finer ones.
};

/// The largest power of two that is no more than `step`, which must be above 0.
inline float binary_step(float step) { return std::ldexp(1.0F, std::ilogb(step)); }

/// Rounds each offset to its step.
void round_offsets(std::span<const Segment> segments, Target& target);

inline bool is_zero(std::span<const Vec3> offsets) {
  return std::ranges::all_of(offsets, [](const Vec3& each) { return each == Vec3(0); });
}

}  // namespace clothbake
