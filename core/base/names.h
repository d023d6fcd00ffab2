// Finding things by the names that users type, and naming them in messages.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clothbake {

/// `text` in double quotes, with quotes, backslashes and control characters escaped. The result
/// is safe in a message and is also a TOML string.
std::string in_quotes(std::string_view text);

/// `text` with its control characters escaped, so that it cannot steer a terminal or forge a line.
std::string printable(std::string_view text);

/// `text` with its ASCII letters in lower case.
std::string lower_case(std::string_view text);

/// Whether a byte of UTF-8 belongs to the character that an earlier one began.
inline bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// `text` without the spaces at its ends, no-break ones included.
std::string_view trimmed(std::string_view text);

/// `text` split at its commas, without the spaces around each part.
std::vector<std::string> split_list(std::string_view text);

/// Whether `name` fits `pattern`, in which `*` is any text and `?` is any one character.
bool matches(std::string_view pattern, std::string_view name);

/// The first few `names`, quoted and separated by commas.
std::string listed(std::span<const std::string> names, std::size_t most = 12);

/// The end of a message about the unknown name `wanted`: its nearest match, or else the choices.
std::string suggestion(std::string_view wanted, std::span<const std::string> known);

/// The places in `names` that equal `wanted` or, if there are none, that match it as a pattern.
/// Finding nothing is a usage error, which calls the thing looked for a `kind`.
std::vector<std::size_t> find_names(std::string_view wanted, std::span<const std::string> names,
                                    std::string_view kind);

/// The places that any of `wanted` finds, each once and in order.
std::vector<std::size_t> find_all_names(std::span<const std::string> wanted,
                                        std::span<const std::string> names, std::string_view kind);

}  // namespace clothbake
