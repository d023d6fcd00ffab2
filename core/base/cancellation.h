#pragma once

#include <atomic>
#include <exception>

namespace clothbake {

/// Thrown out of long work once a stop was asked for, so that destructors tidy up.
struct Cancelled : std::exception {};

/// Set, from any thread or a signal handler, to stop the work in progress.
inline std::atomic<bool> stop_requested{false};

inline void throw_if_cancelled() {
  if (stop_requested.load(std::memory_order_relaxed)) throw Cancelled();
}

}  // namespace clothbake
