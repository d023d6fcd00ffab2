// Writes and parses PC2 point caches: a header, then three floats per point for each frame.
#pragma once

#include "io/cache/point_sink.h"

namespace clothbake {

/// Returns a sink that writes one take as a PC2 file. `warnings` must outlive the sink.
std::unique_ptr<FileSink> make_pc2_sink(const ExportContext& context, Warnings& warnings);

/// Checks a PC2 file and returns a view of its frames. `file` must outlive the result.
PointFrames parse_pc2(ByteView file);

}  // namespace clothbake
