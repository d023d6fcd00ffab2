// Frames as blends of a few shapes: their principal components (Alexa and Müller, "Representing
// animations by principal components", 2000). Each shape is scaled so that its weight runs from 0
// to 1, and one more target, always in full use, leads from the base to where they start from.
#pragma once

#include <optional>

#include "core/pack/margin.h"
#include "core/pack/morphs.h"
#include "core/pack/reel.h"

namespace clothbake {

struct BasisGoal {
  Margin margin;
  std::size_t most_targets = 0;
  bool rounds = false;  ///< Whether targets and weights are to have steps, if the margin allows.
};

/// The fewest targets that meet the goal, if any do.
std::optional<Morphs> small_basis(const Reel& reel, std::span<const Vec3> base,
                                  const BasisGoal& goal);

struct ClosestBasis {
  std::optional<Morphs> morphs;  ///< None if positions cannot be within the margin.
  float distance = kInfinity;    ///< If so, the least margin that they could be within, if known.
};

/// The same, but directions are let go as far as need be for positions to be within the margin.
ClosestBasis closest_basis(const Reel& reel, std::span<const Vec3> base, const BasisGoal& goal);

}  // namespace clothbake
