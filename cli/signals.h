// SIGINT, SIGTERM and SIGHUP ask the work to stop. Work that does not notice in time is cut short,
// and its temporary files are removed all the same.
#pragma once

#include <chrono>

namespace clothbake {

constexpr std::chrono::milliseconds kUsualGrace{200};

/// To be called at the start of a process, a forked one too.
void handle_signals();

/// How long the work gets to stop by itself.
void set_grace(std::chrono::milliseconds grace);

/// Ends the process by the signal that it got.
[[noreturn]] void end_by_signal();

}  // namespace clothbake
