#include "io/platform/allocator.h"

#include <malloc.h>

namespace clothbake {

void keep_freed_memory() {
#ifdef __GLIBC__
  constexpr int kLargestKeptBlock = 16 << 20;
  mallopt(M_MMAP_THRESHOLD, kLargestKeptBlock);
  mallopt(M_TRIM_THRESHOLD, 4 * kLargestKeptBlock);
#endif
}

}  // namespace clothbake
