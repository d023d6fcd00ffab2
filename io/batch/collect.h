// Copies the bakes that are up to date into a folder of their own, for a pipeline to publish.
#pragma once

#include "io/platform/bytes.h"

namespace clothbake {

/// Refuses a folder that holds anything, which could be taken for a fresh bake.
void require_empty_collection(const Path& folder);

/// Copies `files` to their paths from the working directory, but under `folder`.
void collect_files(std::span<const Path> files, const Path& folder);

}  // namespace clothbake
