// MDD: the counts of frames and of points, each frame's time, and the points; all big-endian.
#pragma once

#include "io/cache/point_sink.h"

namespace clothbake {

std::unique_ptr<FileSink> make_mdd_sink(const SinkRequest& request, Warnings& warnings);

PointFrames parse_mdd(ByteView file);

}  // namespace clothbake
