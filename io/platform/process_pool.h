// Runs a program many times, a few at once. Each run is handed a request and sends back a reply.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "io/platform/descriptor.h"

namespace clothbake {

/// How one run of the program ended.
struct Outcome {
  Bytes reply;
  std::string crash;  ///< Says what happened if the process ended without a reply; else empty.
};

/// Returns the path of the running program.
Path own_program();

/// Runs `command` once for each of `count` tasks, at most `width` at a time, and calls `on_end` as
/// each ends. Two words are appended to the command, which the program passes to `serve_request`.
/// A stop is passed on to the processes, and they end if this one does.
void run_in_processes(const std::vector<std::string>& command, std::size_t count, std::size_t width,
                      const std::function<Bytes(std::size_t)>& request_for,
                      const std::function<void(std::size_t, const Outcome&)>& on_end);

/// Reads the request of a program that `run_in_processes` started, and replies with what `work`
/// returns for it. `words` are the two that were appended to the command.
void serve_request(std::span<char*> words, const std::function<Bytes(ByteView)>& work);

}  // namespace clothbake
