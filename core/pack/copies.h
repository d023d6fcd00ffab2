#pragma once

#include "core/pack/reel.h"

namespace clothbake {

/// Cuts `keys`, which are places among `cues`, into runs of at most `most` (2 or more): one for
/// each copy of the meshes. A take is cut only if no copy could hold it whole, and then the key at
/// the cut is in both runs.
std::vector<std::vector<Index>> cut_into_copies(std::span<const Cue> cues,
                                                std::span<const Index> keys, std::size_t most);

}  // namespace clothbake
