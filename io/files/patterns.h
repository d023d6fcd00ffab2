// Finds files by wildcard pattern, or by a path whose letter case may be wrong.
#pragma once

#include <optional>
#include <vector>

#include "io/platform/bytes.h"

namespace clothbake {

inline bool is_pattern(const Path& path) {
  return path.native().find_first_of("*?") != std::string::npos;
}

/// Returns the files that match `pattern`, sorted. `*` and `?` match within a name, and `**` any
/// number of folders. As in a shell, only a dot matches the dot that begins a name.
std::vector<Path> find_files(const Path& pattern);

/// Finds the file `relative` under `folder`, ignoring letter case as the system that wrote the path
/// may have. Returns its actual path relative to `folder`, or nothing.
std::optional<Path> find_in_any_case(const Path& folder, const Path& relative);

}  // namespace clothbake
