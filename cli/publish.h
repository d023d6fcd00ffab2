#pragma once

#include "io/files/output.h"

namespace clothbake {

/// The files of one output, closed.
using FileSet = std::vector<OutputFile>;

/// Puts the outputs in place, which is left until all are whole, and logs them.
void publish(std::span<FileSet> outputs);

/// Writes and publishes `content` at each of `paths`.
void publish(std::span<const Path> paths, ByteView content);

}  // namespace clothbake
