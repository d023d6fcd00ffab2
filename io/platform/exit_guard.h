// Gives a clear failure where a library would end the process by itself.
#pragma once

#include <functional>

namespace clothbake {

/// Runs `program` and returns its status. OpenMP ends the process with status 1 if it cannot start
/// a thread; this turns that into the failure of a bake that has run out of memory.
int guard_exit(const std::function<int()>& program);

}  // namespace clothbake
