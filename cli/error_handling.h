// Turns whatever a command throws into a message and an exit status.
#pragma once

#include "cli/log.h"

namespace clothbake {

/// Shows the exception that is being handled, and returns the exit status for it. If the command
/// was stopped by a signal, it ends the process by that signal instead.
int report_failure(Log& log);

}  // namespace clothbake
