#include "io/alembic/sink.h"

#include "core/base/error.h"
#include "io/alembic/read.h"
#include "io/alembic/schemas.h"
#include "io/sinks/surface_rows.h"
#include "io/sinks/verify.h"

namespace clothbake::alembic {
namespace {

class AlembicSink : public FileSink {
 public:
  AlembicSink(const ExportContext& context, Warnings& warnings)
      : context_(in_output_units(context)),
        warnings_(warnings),
        rows_(context),
        archive_(context.path),
        meshes_(context.nodes.size()) {
    if (context.packing.verifies) spool_.emplace(context.path, rows_.layout());
  }

  [[nodiscard]] Detail detail() const override { return detail_of(context_); }

  void write(const Frame& frame) override {
    std::rotate(recent_.begin(), recent_.begin() + 1, recent_.end());
    Moment& now = recent_.back();
    now.time = frame.time;
    rows_.gather(frame, now.row);
    if (spool_) spool_->append(now.row);
    Bounds all;
    for (const Segment& segment : rows_.layout().segments) {
      MeshSamples& mesh = meshes_[segment.mesh];
      const std::span<const Vec3> vectors = part_of(now.row, segment);
      archive_.add_sample(bytes_of(vectors), is_direction(segment) ? mesh.normals : mesh.points);
      if (is_direction(segment)) continue;
      const Bounds own = bounds_of(vectors);
      add_bounds(own, archive_, mesh.bounds);
      include(all, own);
    }
    add_bounds(all, archive_, bounds_);
    if (++frames_ > 1) add_velocities(recent_[frames_ > 2 ? 0 : 1], now);
  }

  std::vector<OutputFile> finish() override {
    add_velocities(recent_[frames_ > 1 ? 1 : 2], recent_.back());
    std::vector<Object> objects;
    std::set<std::string> names;
    for (std::size_t place = 0; place < meshes_.size(); ++place) {
      const Index node = context_.nodes[place];
      if (meshes_[place].points.blobs.empty()) continue;
      const MeshPlacement placement{object_name(context_.scene.nodes[node].name, names),
                                    rows_.is_mirrored(place), !is_invisible(context_, node)};
      objects.push_back(mesh_object(mesh_of(context_.scene, node), placement,
                                    std::move(meshes_[place]), archive_));
    }
    OutputFile file =
        archive_.finish(top_object(std::move(objects), std::move(bounds_)),
                        context_.takes.front().fps, context_.packing.first_frame, frames_);
    if (spool_) verify(file.map().bytes(), *spool_);
    return closed(std::move(file));
  }

 private:
  struct Moment {
    double time = 0.0;
    Row row;
  };

  /// Adds the next frame's velocities, in units a second, from the frames on its two sides.
  void add_velocities(const Moment& before, const Moment& after) {
    const auto rate =
        static_cast<float>(after.time > before.time ? 1 / (after.time - before.time) : 0);
    for (const Segment& segment : rows_.layout().segments) {
      if (is_direction(segment)) continue;
      velocities_.resize(segment.count);
      std::ranges::transform(part_of(after.row, segment), part_of(before.row, segment),
                             velocities_.begin(),
                             [&](const Vec3& to, const Vec3& from) { return (to - from) * rate; });
      archive_.add_sample(bytes_of(velocities_), meshes_[segment.mesh].velocities);
    }
  }

  void verify(ByteView file, FrameSpool& spool) {
    const Cache cache(file);
    const auto decode = [&](std::size_t frame, const FrameRef& /*frame_ref*/, std::span<Vec3> row) {
      std::size_t meshes = 0;
      for (const Segment& segment : rows_.layout().segments) {
        const Row found = is_direction(segment) ? cache.normals(meshes - 1, frame)
                                                : cache.points(meshes++, frame);
        if (found.size() != segment.count) {
          fail(Fault::kCheck, "{}: frame {} cannot be read back", context_.path.string(), frame);
        }
        std::ranges::copy(found, part_of(row, segment).begin());
      }
    };
    verify_frames(context_, spool, decode, 0.0, warnings_);
  }

  ExportContext context_;
  Warnings& warnings_;
  SurfaceRows rows_;
  ArchiveWriter archive_;
  std::vector<MeshSamples> meshes_;
  Samples bounds_;
  std::array<Moment, 3> recent_;  ///< The latest frames, with the newest last.
  Row velocities_;
  std::size_t frames_ = 0;
  std::optional<FrameSpool> spool_;
};

}  // namespace

std::unique_ptr<FileSink> make_sink(const ExportContext& context, Warnings& warnings) {
  return std::make_unique<AlembicSink>(context, warnings);
}

}  // namespace clothbake::alembic
