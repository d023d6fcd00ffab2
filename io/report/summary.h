#pragma once

#include "io/files/bytes.h"
#include "io/files/json.h"

namespace clothbake {

/// A batch's report as Markdown, failures first. Links to previews lead from the file at `path`.
std::string markdown_summary(const Json& batch, const Path& path);

}  // namespace clothbake
