#pragma once

#include "io/files/json.h"

namespace clothbake {

/// A bake's report as a rule for Make and Ninja: its caches, or else its pictures, depend on its
/// inputs.
std::string depfile_text(const Json& report);

}  // namespace clothbake
