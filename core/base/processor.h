// Chooses the vector instructions and the number of threads. No choice made here changes a byte of
// any result.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clothbake {

/// Returns the vector targets that this machine can run, best first. The last is "portable".
std::vector<std::string> simd_targets();

/// Makes the kernels of the whole process use the named target. An unknown name is a usage error.
void use_simd_target(std::string_view name);

/// Returns the number of cores that this process may run on.
int available_cores();

/// Sets the number of threads for work started from the calling thread.
void use_threads(int count);

/// Returns the number of threads worth starting for `items`, if each should have
/// `items_per_thread`.
int threads_for(std::size_t items, std::size_t items_per_thread);

}  // namespace clothbake
