// The untyped form of a spec: a tree of values, each of which records where it was written. Files,
// flags and --set all make such trees, and so share one reader and its messages.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "io/platform/bytes.h"

namespace clothbake {

struct Setting;

struct List {
  std::vector<Setting> items;
};

struct Table {
  std::vector<Setting> members;
};

/// The value of a setting. `monostate` stands for a TOML type that no key accepts, such as a date.
using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Table>;

struct Setting {
  std::string key;    ///< Empty for an item of a list, and for the root.
  std::string place;  ///< For messages: the file, the line and the key, or the flag.
  Value value;
  /// The folder that a path in the value is relative to; empty for the working directory.
  Path folder;
};

/// Whether `Setting::place` includes a line number. It should not for text that the user never saw.
enum class Lines { kNamed, kUnnamed };

/// Parses TOML text. `source` names it in messages; with `Lines::kNamed` it must be the file's
/// path.
Setting parse_toml(std::string_view text, const std::string& source, Lines lines = Lines::kNamed);

/// Parses a value as it is typed in a shell: a number, a TOML value, or else plain text.
Setting parse_value(std::string_view text, const std::string& place);

/// Returns the member called `key`; null if `setting` is not a table or has no such member.
const Setting* find_member(const Setting& setting, std::string_view key);

}  // namespace clothbake
