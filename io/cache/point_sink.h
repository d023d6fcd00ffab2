// The sink and the frame reader shared by the point cache formats, PC2 and MDD, which store only
// vertex positions, one frame after another.
#pragma once

#include <memory>

#include "io/sinks/export_context.h"
#include "io/sinks/file_sink.h"

namespace clothbake {

/// A view of the frames in a point cache's bytes. `frame_of` decodes them on demand.
struct PointFrames {
  ByteView data;
  std::size_t frames = 0;
  /// The number of points in each frame.
  std::size_t points = 0;
  /// Converts stored words to the machine's byte order; null if they are in that order already.
  Bytes (*to_native)(ByteView words) = nullptr;
};

/// Returns the points of one frame.
std::vector<Vec3> frame_of(const PointFrames& cache, std::size_t frame);

/// The functions that define a point cache format: a header, then the points of each frame in turn.
struct PointFormat {
  Bytes (*header)(const Take& take, std::size_t points);
  void (*write)(std::span<const Vec3> points, OutputFile& file);
  PointFrames (*parse)(ByteView file);
};

/// Returns a sink that writes the positions of one take in `format`. `warnings` must outlive it.
std::unique_ptr<FileSink> make_point_sink(const ExportContext& context, const PointFormat& format,
                                          Warnings& warnings);

/// Throws if the export's positions alone would exceed the size limit for an output.
void require_room_for_points(const ExportContext& context);

/// Returns `data` as frames. Throws unless it holds exactly `frames` frames of `points` points.
PointFrames split_frames(ByteView data, std::size_t frames, std::size_t points);

}  // namespace clothbake
