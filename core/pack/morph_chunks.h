// Splits a long animation across several copies of the meshes, to stay within the limit on morph
// targets for each mesh.
#pragma once

#include "core/pack/frame_sequence.h"

namespace clothbake {

/// Splits `keys`, which index `frame_refs`, into chunks of at most `most` (2 or more) keyframes:
/// one chunk for each copy of the meshes. A take is split only if no chunk could hold it whole, and
/// then the keyframe at the split is in both chunks.
std::vector<std::vector<Index>> split_into_chunks(std::span<const FrameRef> frame_refs,
                                                  std::span<const Index> keys, std::size_t most);

}  // namespace clothbake
