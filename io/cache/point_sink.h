#pragma once

#include <memory>

#include "io/files/file_sink.h"
#include "io/sink_request.h"

namespace clothbake {

using PointFrames = std::vector<std::vector<Vec3>>;

/// A file that is a header and then the points of one frame after another.
struct PointFormat {
  Bytes (*header)(const Take& take, std::size_t points);
  void (*write)(std::span<const Vec3> points, OutputFile& file);
  PointFrames (*parse)(ByteView file);
};

/// A sink that writes the positions of one take. `warnings` must outlive it.
std::unique_ptr<FileSink> make_point_sink(const SinkRequest& request, const PointFormat& format,
                                          Warnings& warnings);

/// Refuses a point cache that would be past the limit.
void require_room_for_points(const SinkRequest& request);

/// `data`, which must be just that many frames of that many points.
PointFrames split_frames(ByteView data, std::size_t frames, std::size_t points);

}  // namespace clothbake
