// Collects warnings and notes, so that library code can report them without printing.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace clothbake {

/// A queue of messages about problems that did not stop the work. The caller shows them.
class Warnings {
 public:
  /// Adds a warning, unless an identical one is already queued.
  template <class... Args>
  void add(fmt::format_string<Args...> message, Args&&... args) {
    keep(fmt::format(message, std::forward<Args>(args)...), messages_);
  }

  /// Adds an informational note, unless an identical one is already queued.
  template <class... Args>
  void note(fmt::format_string<Args...> message, Args&&... args) {
    keep(fmt::format(message, std::forward<Args>(args)...), notes_);
  }

  /// Removes and returns the queued warnings.
  std::vector<std::string> take() { return std::exchange(messages_, {}); }
  /// Removes and returns the queued notes.
  std::vector<std::string> take_notes() { return std::exchange(notes_, {}); }

 private:
  static void keep(std::string text, std::vector<std::string>& list) {
    if (std::ranges::find(list, text) == list.end()) list.push_back(std::move(text));
  }

  std::vector<std::string> messages_;
  std::vector<std::string> notes_;
};

}  // namespace clothbake
