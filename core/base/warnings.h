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
    std::string text = fmt::format(message, std::forward<Args>(args)...);
    if (std::ranges::find(messages_, text) == messages_.end()) messages_.push_back(std::move(text));
  }

  /// Hands over the messages added since the last call.
  std::vector<std::string> take() { return std::exchange(messages_, {}); }

 private:
  std::vector<std::string> messages_;
};

}  // namespace clothbake
