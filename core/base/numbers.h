// Parsing and narrowing of the numbers that come from files and the command line.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

#include "core/base/vectors.h"

namespace clothbake {

/// Parses all of `text` as a number, regardless of the locale. Returns nullopt if it is not one.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

/// Whether a reader refuses or keeps infinities and NaNs.
enum class NonFinite { kRefuse, kKeep };

/// Converts `number` to a float. A number too large for a float becomes infinite.
inline float to_float(double number) {
  if (std::abs(number) <= std::numeric_limits<float>::max()) return static_cast<float>(number);
  return number < 0 ? -kInfinity : kInfinity;
}

}  // namespace clothbake
