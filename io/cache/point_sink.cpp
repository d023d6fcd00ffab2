#include "io/cache/point_sink.h"

#include "core/scene/listing.h"
#include "io/files/size_limits.h"
#include "io/sinks/verify.h"

namespace clothbake {
namespace {

Layout listed_layout(const ExportContext& context) {
  Layout layout{.nodes = {context.nodes.begin(), context.nodes.end()}};
  for (std::size_t i = 0; i < layout.nodes.size(); ++i) {
    add_segment(layout,
                {.mesh = i, .count = listed_count(mesh_of(context.scene, layout.nodes[i]))});
  }
  return layout;
}

class PointSink : public FileSink {
 public:
  PointSink(const ExportContext& context, const PointFormat& format, Warnings& warnings)
      : context_(context),
        format_(format),
        warnings_(warnings),
        file_(context.path),
        points_(context.scene, context.nodes, context.space) {
    file_.write(format.header(context.takes.front(), points_.size()));
    if (context.packing.verifies) spool_.emplace(context.path, listed_layout(context));
  }

  void write(const Frame& frame) override {
    for (std::size_t mesh = 0; mesh < frame.meshes.size(); ++mesh) {
      const std::span<const Vec3> points = points_.points(frame, mesh);
      format_.write(points, file_);
      if (spool_) spool_->append(points);
    }
  }

  std::vector<OutputFile> finish() override {
    if (spool_) {
      const Mapping written = file_.map();
      const PointFrames frames = format_.parse(written.bytes());
      const auto decode = [&](std::size_t frame, const FrameRef& /*frame_ref*/,
                              std::span<Vec3> row) {
        std::ranges::copy(frame_of(frames, frame), row.begin());
      };
      verify_frames(context_, *spool_, decode, 0.0, warnings_);
    }
    return closed(std::move(file_));
  }

 private:
  ExportContext context_;
  PointFormat format_;
  Warnings& warnings_;
  OutputFile file_;
  PointList points_;
  std::optional<FrameSpool> spool_;
};

}  // namespace

std::unique_ptr<FileSink> make_point_sink(const ExportContext& context, const PointFormat& format,
                                          Warnings& warnings) {
  return std::make_unique<PointSink>(context, format, warnings);
}

void require_room_for_points(const ExportContext& context) {
  require_output_size(
      context.path,
      static_cast<double>(written_frames(context) * listed_layout(context).width * sizeof(Vec3)));
}

PointFrames split_frames(ByteView data, std::size_t frames, std::size_t points) {
  require_at_most(frames, kMostFrames, "frames");
  const std::size_t frame_size = points * sizeof(Vec3);
  if (frame_size == 0 || data.size() != frame_size * frames) {
    fail(Fault::kInput, "it has {} bytes for {} frames of {} points; copy or bake it again",
         data.size(), frames, points);
  }
  return {data, frames, points};
}

std::vector<Vec3> frame_of(const PointFrames& cache, std::size_t frame) {
  const std::size_t size = cache.points * sizeof(Vec3);
  const ByteView stored = cache.data.substr(frame * size, size);
  const Bytes native = cache.to_native == nullptr ? Bytes(stored) : cache.to_native(stored);
  std::vector<Vec3> points(cache.points);
  std::memcpy(points.data(), native.data(), native.size());
  return points;
}

}  // namespace clothbake
