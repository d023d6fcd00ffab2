// Runs the solver's passes over the bands of a partition on several threads, with the same result
// for any thread count.
#pragma once

#include <cstddef>
#include <functional>

#include "core/cloth/partition.h"
#include "core/cloth/thread_tuner.h"

namespace clothbake {

/// Calls `work(band, pass)` for every band in each of `passes` passes, on as many threads as
/// `tuner` chooses. A call may change its own band and the next, and must not throw.
///
/// The result is as if each pass ran the even bands and then the odd ones. In fact a wavefront of
/// several passes moves over the bands, so that each is fetched from memory once for all of them.
void run_passes(const Partition& partition, std::size_t passes, ThreadTuner& tuner,
                const std::function<void(std::size_t band, std::size_t pass)>& work);

}  // namespace clothbake
