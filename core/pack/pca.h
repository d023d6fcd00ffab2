// Compresses frames by PCA into blends of a few morph targets (Alexa and Müller, "Representing
// animations by principal components", 2000). Each component is scaled so that its weight runs from
// 0 to 1, and one more target, always at full weight, moves the base to their origin.
#pragma once

#include <optional>

#include "core/pack/frame_sequence.h"
#include "core/pack/morphs.h"
#include "core/pack/tolerance.h"

namespace clothbake {

/// The limits that a PCA basis must meet.
struct BasisGoal {
  Tolerance margin;  ///< The largest error allowed.
  std::size_t most_targets = 0;
  bool rounds = false;  ///< Whether to quantise targets and weights, if the tolerance allows.
};

/// Returns the PCA basis with the fewest targets that meets the goal, or nullopt if none is found.
std::optional<Morphs> small_basis(const FrameSequence& sequence, std::span<const Vec3> base,
                                  const BasisGoal& goal);

/// The result of `closest_basis`.
struct ClosestBasis {
  std::optional<Morphs> morphs;  ///< Unset if positions cannot be kept within the tolerance.
  /// On failure, the least distance tolerance that could be met; infinite if unknown.
  float distance = kInfinity;
};

/// Returns a PCA basis within the goal's limit on targets. Normals and tangents may exceed their
/// tolerance as far as is needed to keep positions within theirs.
ClosestBasis closest_basis(const FrameSequence& sequence, std::span<const Vec3> base,
                           const BasisGoal& goal);

}  // namespace clothbake
