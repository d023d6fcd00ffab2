// Splits the text of a spec into its statements: the headers of tables, and the keys with their
// values.
#pragma once

#include <algorithm>
#include <span>

#include "io/spec/spec_text.h"

namespace clothbake {

using KeySteps = std::span<const KeyPath::value_type>;

/// Returns whether `path` begins with `start`.
inline bool leads_to(KeySteps start, KeySteps path) {
  return start.size() <= path.size() && std::ranges::equal(start, path.first(start.size()));
}

/// Locates one statement by its offsets in the text.
struct Statement {
  KeyPath path;  ///< Of the table that it opens, or the value that it sets, from the root.
  bool is_header = false;
  std::size_t begin = 0;  ///< Where its first line starts.
  std::size_t end = 0;    ///< Just past the end of its last line.
  std::size_t value_begin = 0;
  std::size_t value_end = 0;  ///< Before any comment.
};

/// Returns the statements of `text`, which must be valid TOML.
std::vector<Statement> statements_of(std::string_view text);

}  // namespace clothbake
