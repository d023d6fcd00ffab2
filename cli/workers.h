#pragma once

#include <functional>
#include <string>

#include "io/files/bytes.h"

namespace clothbake {

/// What became of a piece of work.
struct Outcome {
  Bytes reply;
  std::string crash;  ///< Empty unless its process ended without a reply.
};

/// Runs `work(0)` to `work(count - 1)`, each in a process of its own and at most `width` at a time,
/// and calls `on_end` here as each ends. A stop is passed on to them, and they end with this
/// process.
void run_in_processes(std::size_t count, std::size_t width,
                      const std::function<Bytes(std::size_t)>& work,
                      const std::function<void(std::size_t, const Outcome&)>& on_end);

}  // namespace clothbake
