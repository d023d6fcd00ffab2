// Finds how many cores the process may use, and keeps all of them open to it.
#pragma once

#include <optional>
#include <string>

#include "io/platform/bytes.h"

namespace clothbake {

/// Returns the cores, rounded up, in a control group's "QUOTA PERIOD", or none if it has no limit.
std::optional<int> cores_in_quota(const std::string& text);

/// Returns the least quota of a process's control groups and those above them. `membership` is the
/// text of /proc/self/cgroup, and `root` is where the groups are mounted.
std::optional<int> cores_in_groups(const std::string& membership, const Path& root);

/// Returns the cores that the process may use, by its affinity and its container's quota.
int usable_cores();

/// Starts OpenMP, and lets the calling thread run on all of its places again. With `OMP_PROC_BIND`
/// or `OMP_PLACES` set, OpenMP binds a program's first thread to one core as it starts, and every
/// thread or process that it then starts would share that core. LLVM's OpenMP is also kept from
/// printing warnings of its own.
void start_openmp();

}  // namespace clothbake
