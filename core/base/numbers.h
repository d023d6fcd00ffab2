#pragma once

#include <charconv>
#include <optional>
#include <string_view>

#include "core/base/vectors.h"

namespace clothbake {

/// The number that all of `text` is, in any locale.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

/// What a reader does about a number that is infinite or not a number.
enum class NonFinite { kRefuse, kKeep };

/// A number too large for a float becomes infinite.
inline float to_float(double number) {
  if (std::abs(number) <= std::numeric_limits<float>::max()) return static_cast<float>(number);
  return number < 0 ? -kInfinity : kInfinity;
}

}  // namespace clothbake
