// The last stage of a command: puts its finished files in place, all at once.
#pragma once

#include <span>
#include <vector>

#include "io/files/output.h"
#include "io/pipeline/diagnostics.h"

namespace clothbake {

/// The closed temporary files of one output, such as a `.bin` and its `.gltf`.
using FileSet = std::vector<OutputFile>;

/// Renames the files to their paths, and tells the user of each.
void commit_outputs(std::span<FileSet> outputs, const Diagnostics& diagnostics);

/// Writes `content` to each of `paths`, and commits them.
void commit_outputs(std::span<const Path> paths, ByteView content, const Diagnostics& diagnostics);

}  // namespace clothbake
