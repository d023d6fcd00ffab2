// Matches file name extensions, in any letter case, to choose a file's format.
#pragma once

#include <algorithm>
#include <vector>

#include "core/base/error.h"
#include "core/base/names.h"
#include "io/platform/bytes.h"

namespace clothbake {

/// Returns whether `path` ends in one of `extensions`, which must be in lower case.
inline bool has_extension(const Path& path, const std::vector<std::string>& extensions) {
  return std::ranges::any_of(extensions, [&](const std::string& each) {
    return lower_case(path.string()).ends_with(each);
  });
}

/// Returns the index in `extensions` of the one that `path` has. Any other is a usage error.
inline std::size_t choose_by_extension(const Path& path,
                                       const std::vector<std::string>& extensions) {
  for (std::size_t i = 0; i < extensions.size(); ++i) {
    if (has_extension(path, {extensions[i]})) return i;
  }
  fail(Fault::kUsage, "{}: the extension picks the format, and must be one of {}", path.string(),
       listed(extensions));
}

}  // namespace clothbake
