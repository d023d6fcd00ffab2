// Runs a function in a child process, so that a library that crashes or hangs cannot end this one.
#pragma once

#include <functional>

#include "io/platform/bytes.h"

namespace clothbake {

/// Runs `work` in a process of its own, for a library that damaged input can crash or hang, and
/// returns what it returns. An exception, a crash, or more than `seconds` of processor time is an
/// input error.
Bytes run_isolated(const std::function<Bytes()>& work, std::size_t seconds);

}  // namespace clothbake
