// Shares a loop among the threads.
#pragma once

#include "core/base/processor.h"

namespace clothbake {

/// Calls `visit` for each index below `count`, on as many threads as get `per_thread` of them. With
/// one thread it bypasses OpenMP, which is slow to enter even then.
template <class Visit>
void for_each_in_parallel(std::size_t count, std::size_t per_thread, const Visit& visit) {
  if (count < 2 * per_thread || threads_for(count, per_thread) == 1) {
    for (std::size_t i = 0; i < count; ++i) visit(i);
    return;
  }
#pragma omp parallel for schedule(static)
  for (std::size_t i = 0; i < count; ++i) visit(i);
}

}  // namespace clothbake
