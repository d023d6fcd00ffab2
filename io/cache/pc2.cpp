#include "io/cache/pc2.h"

#include <array>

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
  Pc2Sink(const Path& path, std::size_t point_count) : file_(path), point_count_(point_count) {}

  void begin_take(const Take& take) override {
    const Pc2Header header{.point_count = static_cast<std::uint32_t>(point_count_),
                           .sample_count = static_cast<std::uint32_t>(written_frames(take))};
    file_.write(bytes_of(std::array{header}));
  }

  void write(const Frame& frame) override {
    for (const BakedMesh& mesh : frame.meshes) file_.write(bytes_of(mesh.shape.positions));
  }

  std::vector<OutputFile> finish() override { return closed(std::move(file_)); }

 private:
  OutputFile file_;
  std::size_t point_count_;
};

}  // namespace

std::unique_ptr<FileSink> make_pc2_sink(const Path& path, const Scene& scene,
                                        std::span<const Index> nodes) {
  std::size_t point_count = 0;
  for (const Index node : nodes) point_count += vertex_count(mesh_of(scene, node));
  return std::make_unique<Pc2Sink>(path, point_count);
}

}  // namespace clothbake
