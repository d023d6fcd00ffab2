#pragma once

#include <memory>

#include "io/files/file_sink.h"
#include "io/sink_request.h"

namespace clothbake {

/// The frames of a point cache, which are decoded from its bytes as they are wanted.
struct PointFrames {
  ByteView data;
  std::size_t frames = 0;
  std::size_t points = 0;
  Bytes (*to_native)(ByteView words) = nullptr;  ///< Null if they are in the machine's order.
};

std::vector<Vec3> frame_of(const PointFrames& cache, std::size_t frame);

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
