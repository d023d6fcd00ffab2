#pragma once

#include <span>
#include <vector>

#include "core/cloth/quads.h"

namespace clothbake {

/// Groups quads into batches of at most a block's size, in which no two share a corner, so that a
/// batch can be solved in one vector. Returns each batch as indices into `quads`.
std::vector<std::vector<Index>> make_batches(std::span<const Quad> quads);

}  // namespace clothbake
