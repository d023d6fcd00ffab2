// Groups quads into independent batches, which the constraint kernels solve in SIMD lanes.
#pragma once

#include <span>
#include <vector>

#include "core/base/block.h"
#include "core/cloth/quads.h"

namespace clothbake {

/// The most quads in one batch.
constexpr std::size_t kBatchSize = 2 * kBlockSize;

/// Groups quads into batches of at most `kBatchSize`, in which no two share a corner, so that they
/// can be solved side by side. Returns each batch as indices into `quads`.
std::vector<std::vector<Index>> make_batches(std::span<const Quad> quads);

}  // namespace clothbake
