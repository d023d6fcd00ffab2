#include "io/cache/vat.h"

#include "core/base/error.h"
#include "io/files/exr.h"
#include "io/gltf/write/assembler.h"
#include "io/gltf/write/lookup_mesh.h"
#include "io/gltf/write/verify.h"
#include "io/platform/text_encoding.h"

namespace clothbake {
namespace {

constexpr int kVatVersion = 1;
/// Texels. Every GPU supports this size, and desktop GPUs support `kLongestSide`.
constexpr std::size_t kUsualSide = 4096;
constexpr std::size_t kLongestSide = 16384;

enum Companion { kNormalImage, kMeshFile, kDescription };

/// Each frame takes `rows` whole rows, with its vertices one after another.
struct Tiling {
  std::size_t width = 0;
  std::size_t rows = 0;
};

Tiling tiling_of(const ExportContext& context) {
  std::size_t vertices = 0;
  for (const Index node : context.nodes) vertices += vertex_count(mesh_of(context.scene, node));
  for (std::size_t side = kUsualSide; side <= kLongestSide; side *= 2) {
    const std::size_t rows = (vertices + side - 1) / side;
    if (rows * written_frames(context) <= side) return {(vertices + rows - 1) / rows, rows};
  }
  fail(Fault::kOutput,
       "cannot write {}: {} frames of {} vertices do not fit in {} texels a side; bake fewer with "
       "--node, --fps or --end",
       context.path.string(), written_frames(context), vertices, kLongestSide);
}

class VatSink : public FileSink {
 public:
  VatSink(const ExportContext& context, Warnings& warnings)
      : context_(context),
        warnings_(warnings),
        paths_(vat_companions(context.path)),
        tiling_(tiling_of(context)),
        spool_(context.path, layout_of(context.scene, context.nodes, detail_of(context))),
        row_(spool_.layout().width) {
    for (const Index node : context.nodes) {
      first_texels_.push_back(vertices_);
      vertices_ += vertex_count(mesh_of(context.scene, node));
    }
  }

  [[nodiscard]] Detail detail() const override { return detail_of(context_); }

  void write(const Frame& frame) override {
    for (std::size_t i = 0; i < frame.meshes.size(); ++i) {
      gather(segments_of(layout(), i), frame.meshes[i].shape, {}, row_);
      include(bounds_, bounds_of(frame.meshes[i].shape.positions));
      if (i == mirrored_.size()) mirrored_.push_back(frame.meshes[i].mirrored);
    }
    if (base_.empty()) base_ = row_;
    spool_.append(row_);
  }

  std::vector<OutputFile> finish() override {
    std::vector<OutputFile> files;
    const bool is_half = add_image(Quantity::kPosition, files);
    if (has_normals()) add_image(Quantity::kNormal, files);
    const gltf::LookupMesh mesh{paths_[kMeshFile], layout(), base_, mirrored_, lookups()};
    std::ranges::move(gltf::write_lookup_mesh(context_, mesh, warnings_),
                      std::back_inserter(files));
    if (needs_verifying(context_.packing)) verify(files);
    files.emplace_back(paths_[kDescription]).write(description(is_half).dump(2) + '\n');
    files.back().close();
    return files;
  }

 private:
  [[nodiscard]] const Layout& layout() const { return spool_.layout(); }
  [[nodiscard]] std::size_t frames() const { return written_frames(context_); }

  [[nodiscard]] bool has_normals() const {
    return std::ranges::count(layout().segments, Quantity::kNormal, &Segment::quantity) > 0;
  }

  [[nodiscard]] std::size_t texel_of(const Segment& segment, std::size_t frame) const {
    return frame * tiling_.rows * tiling_.width + first_texels_[segment.mesh] +
           segment.first_vertex;
  }

  /// Returns, for each vertex, the UV of the centre of its texel in the first frame.
  [[nodiscard]] std::vector<float> lookups() const {
    const auto middle = [](std::size_t place, std::size_t count) {
      return (static_cast<float>(place) + 0.5F) / static_cast<float>(count);
    };
    std::vector<float> uvs;
    for (std::size_t i = 0; i < vertices_; ++i) {
      uvs.push_back(middle(i % tiling_.width, tiling_.width));
      uvs.push_back(middle(i / tiling_.width, tiling_.rows * frames()));
    }
    return uvs;
  }

  /// Adds the offset or normal image to `files`. Returns whether it uses half floats, which it does
  /// if they are within the tolerance.
  bool add_image(Quantity quantity, std::vector<OutputFile>& files) {
    const bool is_position = quantity == Quantity::kPosition;
    Row texels(frames() * tiling_.rows * tiling_.width, Vec3(0));
    for (std::size_t frame = 0; frame < frames(); ++frame) {
      for (const Segment& segment : layout().segments) {
        if (segment.quantity != quantity) continue;
        const std::span<Vec3> own =
            std::span(texels).subspan(texel_of(segment, frame), segment.count);
        spool_.read(frame, segment.first, own);
        if (is_position) {
          std::ranges::transform(own, part_of(base_, segment), own.begin(), std::minus());
        }
      }
    }
    const double margin =
        is_position ? 0.99 * tolerance_of(context_) : normal_margin(context_.packing);
    const bool is_half =
        is_lossy(context_.packing) && std::ranges::all_of(texels, [&](const Vec3& each) {
          return glm::distance(each, through_halves(each)) <= margin;
        });
    OutputFile& file = files.emplace_back(is_position ? context_.path : paths_[kNormalImage]);
    file.write(encode_exr(texels, tiling_.width, is_half));
    file.close();
    return is_half;
  }

  [[nodiscard]] Json description(bool is_half) const {
    const Take& take = context_.takes.front();
    const auto name = [](const Path& path) { return as_utf8(path.filename().string()); };
    Json json{{"version", kVatVersion},
              {"clip", take.name},
              {"frames", frames()},
              {"fps", take.fps},
              {"duration", take.times.back() - take.times[take.first_written]},
              {"loops", take.loops},
              {"mesh", name(paths_[kMeshFile])},
              {"offsets", name(context_.path)},
              {"normals", has_normals() ? Json(name(paths_[kNormalImage])) : Json()},
              {"precision", is_half ? "half" : "float"},
              {"width", tiling_.width},
              {"height", tiling_.rows * frames()},
              {"rows_per_frame", tiling_.rows},
              {"vertices", vertices_},
              {"uv_set", gltf::free_uv_set(context_)},
              {"metres_per_unit", context_.metres_per_unit}};
    gltf::set_bounds(bounds_, json["bounds"]);
    return json;
  }

  /// Verifies the files by doing what the shader does, with the written mesh's positions and UVs.
  void verify(std::span<OutputFile> files) {
    const Row offsets = decode_exr(files[0].map().bytes());
    const Row normals = has_normals() ? decode_exr(files[1].map().bytes()) : Row();
    const Scene scene = gltf::read_back(files.last(1));
    const std::string set = fmt::format("TEXCOORD_{}", gltf::free_uv_set(context_));
    const auto decode = [&](std::size_t frame, const FrameRef& /*frame_ref*/, std::span<Vec3> row) {
      spool_.read(frame, 0, row);  // Tangents are not stored.
      for (const Segment& segment : layout().segments) {
        const Mesh& mesh = mesh_of(scene, static_cast<Index>(segment.mesh));
        const Attribute& uvs = *find_attribute(mesh, set);
        for (std::size_t i = 0; i < segment.count && segment.quantity != Quantity::kTangent; ++i) {
          const DVec4 uv = value_at(uvs, segment.first_vertex + i);
          const auto x = static_cast<std::size_t>(uv.x * static_cast<double>(tiling_.width));
          const auto y =
              static_cast<std::size_t>(uv.y * static_cast<double>(tiling_.rows * frames()));
          const std::size_t texel = (y + frame * tiling_.rows) * tiling_.width + x;
          row[segment.first + i] =
              is_direction(segment)
                  ? normals.at(texel)
                  : mesh.shape.positions[segment.first_vertex + i] + offsets.at(texel);
        }
      }
    };
    verify_frames(context_, spool_, decode, tolerance_of(context_), warnings_);
  }

  ExportContext context_;
  Warnings& warnings_;
  std::vector<Path> paths_;
  Tiling tiling_;
  FrameSpool spool_;
  Row row_;
  Row base_;                               ///< The first frame.
  std::vector<std::size_t> first_texels_;  ///< For each mesh, its first texel within a frame.
  std::vector<bool> mirrored_;
  std::size_t vertices_ = 0;
  Bounds bounds_;
};

}  // namespace

std::vector<Path> vat_companions(const Path& path) {
  std::vector<Path> paths;
  for (const char* ending : {".normals.exr", ".glb", ".json"}) {
    paths.push_back(Path(path).replace_extension(ending));
  }
  return paths;
}

void require_room_for_vat(const ExportContext& context) { tiling_of(context); }

std::unique_ptr<FileSink> make_vat_sink(const ExportContext& context, Warnings& warnings) {
  return std::make_unique<VatSink>(context, warnings);
}

}  // namespace clothbake
