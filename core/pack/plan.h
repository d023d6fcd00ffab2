// Choosing how to store a reel: which keys, how coarsely, or as a basis.
#pragma once

#include <functional>

#include "core/pack/margin.h"
#include "core/pack/morphs.h"
#include "core/pack/reel.h"

namespace clothbake {

/// The least that may be asked for: two keys, and two targets that serve them.
constexpr std::size_t kFewestTargets = 4;

struct PackingGoal {
  Margin margin;
  std::size_t most_targets = 0;
  bool rounds = false;    ///< Whether offsets are to have steps, since they will be compressed.
  float loop_gap = 0.0F;  ///< By how much rounding may open a loop.
  bool is_final = true;   ///< If not, it is not worth finding out which other margin would do.
  /// The bytes that morphs would take in the file.
  std::function<std::size_t(const Morphs&)> size_of;
};

/// The smallest way that was found to play `reel` on copies of its meshes. Each function makes one
/// copy, with its first frame as its base; so only one at a time need be in memory.
std::vector<std::function<Morphs()>> plan_copies(const Reel& reel, const PackingGoal& goal);

struct Overlay {
  std::optional<Morphs> morphs;  ///< None if the goal cannot be met. Then either of these would do:
  float distance = kInfinity;
  std::size_t targets = 0;
};

/// The smallest way that was found to play `reel` on one mesh, whose shape is `base`. Steps are
/// powers of two. Directions may pass the margin, if nothing else keeps positions within it.
Overlay plan_overlay(const Reel& reel, std::span<const Vec3> base, const PackingGoal& goal);

}  // namespace clothbake
