// Chooses the smallest encoding of a `FrameSequence` as morph targets within a tolerance: which
// keyframes to keep, how coarsely to quantise them, or whether to use a PCA basis instead.
#pragma once

#include <functional>

#include "core/pack/frame_sequence.h"
#include "core/pack/morphs.h"
#include "core/pack/tolerance.h"

namespace clothbake {

/// The lowest allowed limit on targets: two for keyframes, and two auxiliary ones.
constexpr std::size_t kFewestTargets = 4;

/// The limits that an encoding must meet, and the measure of its size.
struct PackingGoal {
  Tolerance margin;              ///< The largest error allowed.
  std::size_t most_targets = 0;  ///< The most morph targets that one mesh may have.
  bool rounds = false;           ///< Whether to quantise offsets, since they will be compressed.
  /// The largest gap that quantisation may open between the two ends of a loop.
  float loop_gap = 0.0F;
  /// If false, no time is spent on finding which other tolerance would succeed.
  bool is_final = true;
  /// Returns the bytes that an encoding would take in the file.
  std::function<std::size_t(const Morphs&)> size_of;
};

/// Returns the smallest encoding found that plays `sequence` on copies of its meshes. Each function
/// builds one copy's morphs, with its first frame as the base, so only one need be in memory at a
/// time. `sequence` and `goal` must outlive the functions.
std::vector<std::function<Morphs()>> plan_copies(const FrameSequence& sequence,
                                                 const PackingGoal& goal);

/// An encoding on a single mesh or, if the goal cannot be met, two ways to relax the goal.
struct Overlay {
  std::optional<Morphs> morphs;  ///< Unset if the goal cannot be met.
  float distance = kInfinity;    ///< On failure, a distance tolerance that would succeed, if known.
  std::size_t targets = 0;       ///< On failure, a limit on targets that would succeed.
};

/// Returns the smallest encoding found that plays `sequence` on one mesh, whose shape is `base`.
/// Quantisation steps are powers of two. Normals and tangents may exceed the tolerance if nothing
/// else keeps positions within it.
Overlay plan_overlay(const FrameSequence& sequence, std::span<const Vec3> base,
                     const PackingGoal& goal);

}  // namespace clothbake
