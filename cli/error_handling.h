// Turns whatever a command throws into a message and an exit status.
#pragma once

#include "cli/log.h"

namespace clothbake {

/// Shows the exception that is being handled, and returns the exit status for it. If the command
/// was stopped by a signal, it ends the process by that signal instead.
int report_failure(Log& log);

/// Runs `program` and returns its status. OpenMP ends the process with status 1 if it cannot start
/// a thread; this turns that into the failure of a bake that has run out of memory.
int guard_exit(const std::function<int()>& program);

}  // namespace clothbake
