// Writes the dependency file of `--depfile`, which tells Make and Ninja when to bake again.
#pragma once

#include "io/files/json.h"

namespace clothbake {

/// Returns a Make rule in which the caches of a bake report, or its pictures if it has no cache,
/// depend on its inputs.
std::string depfile_text(const Json& report);

/// Returns a note for each name in that rule which Make or Ninja cannot read.
std::vector<std::string> depfile_remarks(const Json& report);

}  // namespace clothbake
