// Tunes the C library's allocator for a program that simulates.
#pragma once

namespace clothbake {

/// Makes the process keep freed memory for reuse. Each step of a simulation allocates and frees
/// some megabytes, and the system would otherwise take those pages back and clear them every time.
void keep_freed_memory();

}  // namespace clothbake
