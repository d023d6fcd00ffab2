// A spec before it has any meaning: a tree of values, each of which knows where it was written.
// Files, flags and --set all make such trees, and so share one reader and its messages.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "io/files/bytes.h"

namespace clothbake {

struct Setting;

struct List {
  std::vector<Setting> items;
};

struct Table {
  std::vector<Setting> members;
};

/// `std::monostate` is a kind of value that no key takes, such as a date.
using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Table>;

struct Setting {
  std::string key;    ///< Empty for an item of a list, and for the root.
  std::string place;  ///< For messages: the file, the line and the key, or the flag.
  Value value;
  Path folder;  ///< What a path in it is relative to.
};

/// Whether places name a line. Those in text that the user never saw should not.
enum class Lines { kNamed, kUnnamed };

/// Parses TOML that came from `source`. Where lines are named, that is the path of its file.
Setting parse_toml(std::string_view text, const std::string& source, Lines lines = Lines::kNamed);

/// A value as it is typed in a shell: a number, a TOML value, or else plain text.
Setting parse_value(std::string_view text, const std::string& place);

/// The member called `key`, if `setting` is a table that has one.
const Setting* find_member(const Setting& setting, std::string_view key);

}  // namespace clothbake
