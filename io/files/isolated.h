#pragma once

#include <functional>

#include "io/files/bytes.h"

namespace clothbake {

/// Runs `work` in a process of its own, for a library that damaged input can crash or hang, and
/// returns what it returns. An exception, a crash, or more than `seconds` of processor time is an
/// input error.
Bytes run_isolated(const std::function<Bytes()>& work, std::size_t seconds);

}  // namespace clothbake
