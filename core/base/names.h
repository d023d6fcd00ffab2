// String helpers for looking things up by the names and wildcard patterns that users type, and for
// quoting names in messages.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clothbake {

/// Returns `text` in double quotes, with quotes, backslashes and control characters escaped. The
/// result is safe in a message and is also a TOML string.
std::string in_quotes(std::string_view text);

/// Returns `text` with its control characters and its bytes that are not UTF-8 escaped, so that it
/// cannot control a terminal or forge a line of output.
std::string printable(std::string_view text);

/// Returns the JSON `text` with the control characters escaped that its strings may hold.
std::string printable_json(std::string_view text);

/// Returns `text` with its ASCII letters in lower case.
std::string lower_case(std::string_view text);

/// Returns whether `byte` is a UTF-8 continuation byte.
inline bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// Returns `text` without leading and trailing spaces, no-break spaces included.
std::string_view trimmed(std::string_view text);

/// Splits `text` at its commas and trims each part.
std::vector<std::string> split_list(std::string_view text);

/// Returns whether `name` matches `pattern`, in which `*` is any text and `?` is one character.
bool matches(std::string_view pattern, std::string_view name);

/// Returns whether `name` equals or matches any of `patterns`.
bool matches_any(std::span<const std::string> patterns, std::string_view name);

/// Returns the first `most` names, quoted and separated by commas, and a count of any others.
std::string listed(std::span<const std::string> names, std::size_t most = 12);

/// Returns the end of a message about the unknown name `wanted`: the closest of the `known` names
/// or, if none is close, a list of them.
std::string suggestion(std::string_view wanted, std::span<const std::string> known);

/// Returns the indices of the `names` that equal `wanted` or, if there are none, that match it as a
/// pattern. Finding nothing throws a usage error, which calls the thing looked for a `kind`.
std::vector<std::size_t> find_names(std::string_view wanted, std::span<const std::string> names,
                                    std::string_view kind);

/// Returns the indices that `find_names` gives for any of `wanted`, sorted and without repeats.
std::vector<std::size_t> find_all_names(std::span<const std::string> wanted,
                                        std::span<const std::string> names, std::string_view kind);

}  // namespace clothbake
