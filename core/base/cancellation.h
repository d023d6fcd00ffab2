// Stops long work on request. Each thread watches one flag, so that two bakes in a process can be
// stopped separately.
#pragma once

#include <atomic>
#include <exception>
#include <utility>

namespace clothbake {

/// Thrown out of long work once a stop was requested, so that destructors tidy up.
struct Cancelled : std::exception {};

/// The flag that a thread watches while it is in no `StopScope`. A signal handler may set it.
inline std::atomic<bool> stop_requested{false};

/// Makes the calling thread watch `flag` for as long as the scope exists.
class StopScope {
 public:
  explicit StopScope(const std::atomic<bool>& flag) : outer_(std::exchange(watched(), &flag)) {}
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;
  ~StopScope() { watched() = outer_; }

  /// Returns the calling thread's flag. Work that is handed to other threads must pass it on.
  static const std::atomic<bool>& flag() { return *watched(); }

 private:
  static const std::atomic<bool>*& watched() {
    thread_local const std::atomic<bool>* flag = &stop_requested;
    return flag;
  }

  const std::atomic<bool>* outer_;
};

inline void throw_if_cancelled() {
  if (StopScope::flag().load(std::memory_order_relaxed)) throw Cancelled();
}

}  // namespace clothbake
