// Brings the clips of another file onto a character, in the way that suits the two rigs: copied if
// the rigs are the same, retargeted between humanoids, and else by name with the character's own
// bone lengths.
#pragma once

#include <optional>

#include "core/base/warnings.h"
#include "core/retarget/humanoid_retarget.h"

namespace clothbake {

struct RetargetSettings {
  bool fits = true;  ///< If false, bones are matched by name and take the source's lengths.
  /// Pairs that overrule those that are found. A source of kNoIndex leaves the bone unmatched.
  BonePairs bone_map;
  /// The one humanoid to move, by its number in the file; unset for all of them.
  std::optional<std::size_t> character;
};

struct FittedClips {
  std::vector<Clip> clips;
  BonePairs pairs;
  /// If the clips were matched by name: how many of the source's bones move, and how many of those
  /// have no match.
  std::size_t moving_bones = 0;
  std::size_t unplayed_bones = 0;
};

/// Returns the clips of `source` for `character`, whose nodes it prepares for them. Throws an input
/// error if the source has no clips or nothing of it matches.
FittedClips fit_clips(const Scene& source, const RetargetSettings& settings, Scene& character,
                      Warnings& warnings);

}  // namespace clothbake
