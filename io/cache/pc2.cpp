#include "io/cache/pc2.h"

#include <array>

#include "io/limits.h"

namespace clothbake {
namespace {

struct Pc2Header {
  std::array<char, 12> signature{"POINTCACHE2"};
  std::uint32_t version = 1;
  std::uint32_t point_count = 0;
  float start_frame = 0.0F;
  float frames_per_sample = 1.0F;
  std::uint32_t sample_count = 0;
};

class Pc2Sink : public FileSink {
 public:
  Pc2Sink(const Path& path, PointList points) : file_(path), points_(std::move(points)) {}

  void begin_take(const Take& take) override {
    require_output_size(file_.path(),
                        static_cast<double>(written_frames(take) * points_.size() * sizeof(Vec3)));
    const Pc2Header header{.point_count = static_cast<std::uint32_t>(points_.size()),
                           .sample_count = static_cast<std::uint32_t>(written_frames(take))};
    file_.write(bytes_of(std::array{header}));
  }

  void write(const Frame& frame) override {
    for (std::size_t mesh = 0; mesh < frame.meshes.size(); ++mesh) {
      file_.write(bytes_of(points_.points(frame, mesh)));
    }
  }

  std::vector<OutputFile> finish() override { return closed(std::move(file_)); }

 private:
  OutputFile file_;
  PointList points_;
};

}  // namespace

std::unique_ptr<FileSink> make_pc2_sink(const Path& path, const Scene& scene,
                                        std::span<const Index> nodes, Space space) {
  return std::make_unique<Pc2Sink>(path, PointList(scene, nodes, space));
}

std::vector<std::vector<Vec3>> parse_pc2(ByteView file) {
  const Pc2Header ours;
  if (file.size() < sizeof(ours) || !file.starts_with(bytes_of(ours.signature))) {
    fail(Fault::kInput, "it is not a PC2 point cache");
  }
  const auto header = number_at<Pc2Header>(file, 0);
  if (header.version != ours.version) {
    fail(Fault::kInput, "its version {} is unknown", header.version);
  }
  require_at_most(header.sample_count, kMostFrames, "frames");
  file.remove_prefix(sizeof(ours));
  const std::size_t frame_size = header.point_count * sizeof(Vec3);
  if (frame_size == 0 || file.size() != frame_size * header.sample_count) {
    fail(Fault::kInput, "it has {} bytes for {} frames of {} points; copy or bake it again",
         file.size(), header.sample_count, header.point_count);
  }
  std::vector<std::vector<Vec3>> frames(header.sample_count);
  for (std::vector<Vec3>& frame : frames) {
    frame.resize(header.point_count);
    std::memcpy(frame.data(), file.data(), frame_size);
    file.remove_prefix(frame_size);
  }
  return frames;
}

}  // namespace clothbake
