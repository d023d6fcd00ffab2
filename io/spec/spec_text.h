// Changes single values in the text of a spec, and leaves all else as the user wrote it: comments,
// order, spacing and line endings. toml++ cannot do that, since it drops comments.
#pragma once

#include "io/spec/setting.h"

namespace clothbake {

/// Leads from a spec's root to a value, by keys and by places in lists. A single `[table]` counts
/// as a list of one.
using KeyPath = std::vector<std::variant<std::string, std::size_t>>;

/// Returns the setting as a TOML value, with its tables in braces.
std::string toml_text(const Setting& setting);

/// Returns `text` with the value at `path` replaced or added. If `path` ends just past a list of
/// tables, `value` becomes its next table.
std::string with_value(std::string text, KeyPath path, const Setting& value);

/// Returns `text` without the value or the table at `path`.
std::string without_value(std::string text, KeyPath path);

/// Returns `text` with the lines of `more` at its end, after an empty line.
std::string with_lines(std::string text, std::string_view more);

/// Returns the value at `path`, or null if there is none.
const Setting* find_value(const Setting& root, const KeyPath& path);

}  // namespace clothbake
