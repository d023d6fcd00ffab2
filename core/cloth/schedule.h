#pragma once

#include <cstddef>
#include <functional>

#include "core/cloth/partition.h"
#include "core/cloth/throttle.h"

namespace clothbake {

/// Calls `work(band, pass)` for every band in each of `passes` passes, on as many threads as
/// `throttle` finds to pay. A call may change its band and the next, and must not throw.
///
/// The result is as if each pass took the even bands and then the odd ones. In truth a wave of
/// several passes rolls over the bands, so that each is fetched from memory once for all of them.
void run_passes(const Partition& partition, std::size_t passes, Throttle& throttle,
                const std::function<void(std::size_t band, std::size_t pass)>& work);

}  // namespace clothbake
