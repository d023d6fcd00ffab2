// Converts untyped settings to typed values, and reads tables key by key. A setting of the wrong
// type or range is a usage error that says where it was written and what it should be.
#pragma once

#include <functional>
#include <initializer_list>
#include <span>

#include "core/base/vectors.h"
#include "io/spec/setting.h"

namespace clothbake {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

/// The numbers that a setting may take. Both ends are included, unless `excludes_lowest` is set.
struct Range {
  double lowest = 0.0;
  double highest = 0.0;
  bool excludes_lowest = false;
};

constexpr Range kSeconds{0, 1e6};

/// Throws a usage error that says `setting` must be what `wanted` describes.
[[noreturn]] void refuse(const Setting& setting, std::string_view wanted);

bool as_switch(const Setting& setting);
double as_number(const Setting& setting, const Range& range);
std::int64_t as_whole(const Setting& setting, const Range& range);

/// Returns a length in metres, from 0 to `longest`. The setting is a number, or text with a unit,
/// such as "1mm".
double as_length(const Setting& setting, double longest);

std::string as_text(const Setting& setting);
std::vector<double> as_numbers(const Setting& setting, std::size_t count, const Range& range);
DVec3 as_vector(const Setting& setting, const Range& range);

/// Returns the strings of a setting that is one string, or a list of at least one.
std::vector<std::string> as_texts(const Setting& setting);

/// Returns a path, resolved against the spec's folder, or the working directory for a flag.
Path as_path(const Setting& setting);
std::vector<Path> as_paths(const Setting& setting);

/// Returns the items of a list. `wanted` describes the list for the error message.
std::span<const Setting> as_items(const Setting& setting, std::string_view wanted);

/// Returns the index in `choices` of the one that the setting names.
std::size_t as_choice(const Setting& setting, const std::vector<std::string>& choices);

/// Returns the members of a table.
std::span<const Setting> as_members(const Setting& setting);

/// Returns the tables of `[[key]]`. A single `[key]` counts as one.
std::span<const Setting> as_tables(const Setting& setting);

/// A key that a table may have, and what to do with its value.
struct Key {
  std::string_view name;
  std::function<void(const Setting&)> read;
};

/// Reads the table's members in the order of `keys`, and refuses any other member.
void read_table(const Setting& table, const std::vector<Key>& keys);

/// Throws if the table lacks `key`. `example` is a value for the message to suggest.
void require_key(const Setting& table, std::string_view key, std::string_view example);

}  // namespace clothbake
