// Turns SIGINT, SIGTERM and SIGHUP into a request to stop. If the work does not stop in time, the
// process is ended anyway, after its temporary files have been removed.
#pragma once

#include <chrono>

namespace clothbake {

/// Installs the handlers. A program calls it first; a library never does.
void handle_signals();

/// Sets how long the work has to stop by itself. The default is 0.2 s.
void set_grace(std::chrono::milliseconds grace);

/// Ends the process by the signal that it received.
[[noreturn]] void end_by_signal();

}  // namespace clothbake
