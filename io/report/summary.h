// Writes the Markdown of `--summary`: each job's metrics, failed checks, warnings and previews.
#pragma once

#include "io/files/json.h"
#include "io/platform/bytes.h"

namespace clothbake {

/// Returns a batch report as Markdown, failures first. Links to previews are relative to the file
/// at `path`.
std::string markdown_summary(const Json& batch, const Path& path);

}  // namespace clothbake
