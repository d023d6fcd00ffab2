// Encodes each keyframe as a morph target. With quantisation, every sixteenth keyframe is stored
// whole and each one between as a residual from the blend of two neighbours, as in a linear
// wavelet. Residuals compress well; weights stay in 0..1, and at most eight are active at once.
#pragma once

#include "core/pack/frame_sequence.h"
#include "core/pack/morphs.h"

namespace clothbake {

/// Says how morph targets are quantised. The default leaves them exact.
struct Grid {
  Steps steps;
  float loop_step = 0.0F;  ///< The position step at the two ends of a loop, which must still meet.
  /// The length that normals and tangents are shortened to. Players normalise them, so shortening
  /// makes their step coarser.
  float direction_length = 1.0F;
};

/// Returns morph targets over `base`, and their weights, that reproduce the frames `keys` of
/// `sequence`.
Morphs key_targets(const FrameSequence& sequence, std::span<const Vec3> base,
                   std::span<const Index> keys, const Grid& grid);

/// Returns the most targets that `key_targets` makes for these keyframes without quantisation.
std::size_t exact_target_count(const FrameSequence& sequence, std::span<const Vec3> base,
                               std::span<const Index> keys);

}  // namespace clothbake
