#pragma once

#include <cstddef>
#include <functional>

#include "core/cloth/partition.h"
#include "core/cloth/throttle.h"

namespace clothbake {

/// Calls `work(node, pass)` for every node of the partition's tree in each of `passes` passes, on
/// as many threads as `throttle` finds to pay. A node runs after its children, and a pass after the
/// one before, so calls that overlap in time never share a slot. `work` must not throw.
void run_passes(const Partition& partition, std::size_t passes, Throttle& throttle,
                const std::function<void(std::size_t node, std::size_t pass)>& work);

}  // namespace clothbake
