// The exception that all of clothbake throws, and helpers that throw it and add context to it.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace clothbake {

/// The category of a failure. The values are the program's exit statuses.
enum class Fault {
  kCheck = 1,   ///< The work could be done, but a check on it failed.
  kUsage = 2,   ///< The command line or the spec is wrong.
  kInput = 3,   ///< An input cannot be read, is damaged, or is past a stated limit.
  kOutput = 4,  ///< An output cannot be written.
};

/// The project's only error type. Its message names the file, the location and the remedy.
class Error : public std::runtime_error {
 public:
  Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}

  [[nodiscard]] Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

/// Throws an `Error` with a formatted message.
template <class... Args>
[[noreturn]] void fail(Fault fault, fmt::format_string<Args...> message, Args&&... args) {
  throw Error(fault, fmt::format(message, std::forward<Args>(args)...));
}

/// Runs `work` and returns its result. An `Error` from it is rethrown with `place` as a prefix,
/// unless its message already starts with `place`.
template <class Work>
auto within(const std::string& place, Work&& work) -> decltype(work()) {
  try {
    return std::forward<Work>(work)();
  } catch (const Error& error) {
    if (std::string_view(error.what()).starts_with(place)) throw;
    throw Error(error.fault(), place + ": " + error.what());
  }
}

}  // namespace clothbake
