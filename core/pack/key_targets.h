// A morph target for each key.
//
// Rounded targets are stored as a tree. Every sixteenth key is whole, and each key between holds
// only what the blend of two neighbours leaves, as in a linear wavelet. Those remainders are small,
// and so compress well; the weights stay from 0 to 1, and at most eight are in use at once.
#pragma once

#include "core/pack/morphs.h"
#include "core/pack/reel.h"

namespace clothbake {

/// How targets are rounded. The default leaves them exact.
struct Grid {
  Steps steps;
  float loop_step = 0.0F;  ///< For positions at the ends of a loop, which must still meet.
  /// What directions are shortened to. Players normalise them, so this makes their step coarser.
  float direction_length = 1.0F;
};

Morphs key_targets(const Reel& reel, std::span<const Vec3> base, std::span<const Index> keys,
                   const Grid& grid);

/// The most targets that `key_targets` makes of these keys if it leaves them exact.
std::size_t exact_target_count(const Reel& reel, std::span<const Vec3> base,
                               std::span<const Index> keys);

}  // namespace clothbake
