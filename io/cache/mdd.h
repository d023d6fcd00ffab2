// Writes and parses MDD point caches. A file holds the frame count, the point count, each frame's
// time and then the points, all big-endian.
#pragma once

#include "io/cache/point_sink.h"

namespace clothbake {

/// Returns a sink that writes one take as an MDD file. `warnings` must outlive the sink.
std::unique_ptr<FileSink> make_mdd_sink(const ExportContext& context, Warnings& warnings);

/// Checks an MDD file and returns a view of its frames. `file` must outlive the result.
PointFrames parse_mdd(ByteView file);

}  // namespace clothbake
