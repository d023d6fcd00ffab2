#include "io/cache/pc2.h"

#include <array>

#include "core/base/error.h"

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

Bytes pc2_header(const Take& take, std::size_t points) {
  const Pc2Header header{.point_count = static_cast<std::uint32_t>(points),
                         .sample_count = static_cast<std::uint32_t>(written_frames(take))};
  return Bytes(bytes_of(std::array{header}));
}

void write_pc2_points(std::span<const Vec3> points, OutputFile& file) {
  file.write(bytes_of(points));
}

}  // namespace

std::unique_ptr<FileSink> make_pc2_sink(const ExportContext& context, Warnings& warnings) {
  return make_point_sink(context, {pc2_header, write_pc2_points, parse_pc2}, warnings);
}

PointFrames parse_pc2(ByteView file) {
  const Pc2Header ours;
  if (file.size() < sizeof(ours) || !file.starts_with(bytes_of(ours.signature))) {
    fail(Fault::kInput, "it is not a PC2 point cache");
  }
  const auto header = number_at<Pc2Header>(file, 0);
  if (header.version != ours.version) {
    fail(Fault::kInput, "its version {} is unknown", header.version);
  }
  return split_frames(file.substr(sizeof(ours)), header.sample_count, header.point_count);
}

}  // namespace clothbake
