#pragma once

#include <optional>
#include <vector>

#include "io/files/bytes.h"

namespace clothbake {

inline bool is_pattern(const Path& path) {
  return path.native().find_first_of("*?") != std::string::npos;
}

/// The files that fit, sorted. `*` and `?` match within a name, and `**` any number of folders. As
/// in a shell, only a dot matches the dot that begins a name.
std::vector<Path> find_files(const Path& pattern);

/// `relative` under `folder`, with each name in any letter case, as on the system that wrote it.
std::optional<Path> find_in_any_case(const Path& folder, const Path& relative);

}  // namespace clothbake
