#pragma once

#include <vector>

#include "io/files/bytes.h"

namespace clothbake {

inline bool is_pattern(const Path& path) {
  return path.native().find_first_of("*?") != std::string::npos;
}

/// The files that fit, sorted. `*` and `?` match within a name, and `**` any number of folders. As
/// in a shell, only a dot matches the dot that begins a name.
std::vector<Path> find_files(const Path& pattern);

}  // namespace clothbake
