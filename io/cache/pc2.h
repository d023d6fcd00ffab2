#pragma once

#include "io/cache/point_sink.h"

namespace clothbake {

std::unique_ptr<FileSink> make_pc2_sink(const SinkRequest& request, Warnings& warnings);

PointFrames parse_pc2(ByteView file);

}  // namespace clothbake
