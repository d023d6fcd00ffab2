#pragma once

#include <optional>
#include <string>

#include "io/files/bytes.h"

namespace clothbake {

/// The whole cores in a control group's "QUOTA PERIOD"; none if it has no limit.
std::optional<int> cores_in_quota(const std::string& text);

/// The least quota of a process's control groups and those above them. `membership` is the text of
/// /proc/self/cgroup, and `root` is where they are mounted.
std::optional<int> cores_in_groups(const std::string& membership, const Path& root);

/// The cores that the process may use, by its affinity, its container's quota and `limit_cores`.
int usable_cores();

/// For a process that shares the machine with others of ours.
void limit_cores(int count);

}  // namespace clothbake
