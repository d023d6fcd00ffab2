#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace clothbake {

/// What the user should know about work that went on regardless. The caller shows them.
class Warnings {
 public:
  /// Adds a message, unless it is already waiting.
  template <class... Args>
  void add(fmt::format_string<Args...> message, Args&&... args) {
    keep(fmt::format(message, std::forward<Args>(args)...), messages_);
  }

  /// The same for a fact that is worth knowing but is no cause for worry.
  template <class... Args>
  void note(fmt::format_string<Args...> message, Args&&... args) {
    keep(fmt::format(message, std::forward<Args>(args)...), notes_);
  }

  /// Hands over the messages added since the last call.
  std::vector<std::string> take() { return std::exchange(messages_, {}); }
  std::vector<std::string> take_notes() { return std::exchange(notes_, {}); }

 private:
  static void keep(std::string text, std::vector<std::string>& list) {
    if (std::ranges::find(list, text) == list.end()) list.push_back(std::move(text));
  }

  std::vector<std::string> messages_;
  std::vector<std::string> notes_;
};

}  // namespace clothbake
