#include "io/cache/usd.h"

#include <map>

#include "core/base/error.h"
#include "core/scene/faces.h"
#include "core/scene/listing.h"
#include "io/cache/usd_materials.h"
#include "io/cache/usd_text.h"
#include "io/sinks/surface_rows.h"
#include "io/sinks/verify.h"

namespace clothbake {
namespace {

constexpr std::string_view kPoints = "point3f[] points.timeSamples = {";
constexpr std::string_view kNormals = "normal3f[] normals.timeSamples = {";
/// Opens face-varying normals. An FBX mesh needs them, as its points are shared across hard edges.
constexpr std::string_view kCornerNormals = "normal3f[] primvars:normals.timeSamples = {";

class UsdSink : public FileSink {
 public:
  UsdSink(const ExportContext& context, Warnings& warnings)
      : context_(in_output_units(context)),
        warnings_(warnings),
        rows_(context),
        spool_(context.path, rows_.layout()),
        file_(context.path) {
    const Take& take = context.takes.front();
    for (std::size_t frame = take.first_written; frame < take.times.size(); ++frame) {
      const double code = (take.times[frame] - take.times[take.first_written]) * take.fps;
      const auto whole = static_cast<double>(codes_.size());
      codes_.push_back(context.packing.first_frame +
                       (std::abs(code - whole) < kFrameSlack ? whole : code));
    }
  }

  [[nodiscard]] Detail detail() const override { return detail_of(context_); }

  void write(const Frame& frame) override {
    rows_.gather(frame, row_);
    spool_.append(row_);
  }

  std::vector<OutputFile> finish() override {
    const Take& take = context_.takes.front();
    line(0, "#usda 1.0\n(");
    line(1, "defaultPrim = \"Character\"");
    line(1,
         "customLayerData = {{ string clip = {}; string generator = \"clothbake " CLOTHBAKE_VERSION
         "\" }}",
         usd::literal(take.name));
    line(1, "upAxis = \"Y\"");
    line(1, "metersPerUnit = {}", context_.metres_per_unit);
    line(1, "framesPerSecond = {}", take.fps);
    line(1, "timeCodesPerSecond = {}", take.fps);
    line(1, "startTimeCode = {}", context_.packing.first_frame);
    line(1, "endTimeCode = {}", context_.packing.first_frame + std::ssize(codes_) - 1);
    line(0, ")\n\ndef Xform \"Character\" (kind = \"component\")\n{{");
    std::set<std::string> taken;
    std::vector<std::string> names;
    names.reserve(context_.nodes.size());
    for (const Index node : context_.nodes) {
      names.push_back(usd::identifier(context_.scene.nodes[node].name, taken));
    }
    usd::Materials materials(context_, usd::identifier("Materials", taken), warnings_);
    for (std::size_t place = 0; place < names.size(); ++place) {
      write_mesh(place, names[place], materials);
    }
    file_.write(materials.text());
    line(0, "}}");
    if (needs_verifying(context_.packing)) verify();
    std::vector<OutputFile> files = materials.take_textures();
    file_.close();
    files.push_back(std::move(file_));
    return files;
  }

 private:
  template <class... Args>
  void line(std::size_t depth, fmt::format_string<Args...> text, Args&&... args) {
    file_.write(Bytes(4 * depth, ' '));
    file_.write(fmt::format(text, std::forward<Args>(args)...));
    file_.write("\n");
  }

  void write_mesh(std::size_t place, const std::string& name, usd::Materials& materials) {
    const Index node = context_.nodes[place];
    const Mesh& mesh = mesh_of(context_.scene, node);
    const Polygons faces = faces_of(mesh, context_.packing.keeps_polygons);
    const auto subsets = faces_by_material(mesh, faces);
    const auto material_of = [&](std::span<const Index> own) {
      return materials.path_of(node, faces.primitives[own.front()]);
    };
    open_prim(1, "Mesh", name, context_.scene.nodes[node].name,
              subsets.size() == 1 ? material_of(subsets.begin()->second) : "");
    line(2, "uniform token subdivisionScheme = \"none\"");
    if (rows_.is_mirrored(place)) line(2, "uniform token orientation = \"leftHanded\"");
    if (shows_cloth(context_, node)) line(2, "uniform bool doubleSided = 1");
    if (is_invisible(context_, node)) line(2, "token visibility = \"invisible\"");
    const std::span<const Segment> segments = segments_of(spool_.layout(), place);
    write_faces(mesh, faces, segments.size() > 1);
    for (const Segment& segment : segments) write_samples(segment, opening_of(segment));
    if (subsets.size() > 1) {
      line(2, "uniform token subsetFamily:materialBind:familyType = \"partition\"");
      std::set<std::string> taken;
      for (const auto& [material, own] : subsets) {
        open_prim(2, "GeomSubset", usd::identifier(material, taken), material, material_of(own));
        line(3, "uniform token elementType = \"face\"");
        line(3, "uniform token familyName = \"materialBind\"");
        line(3, "int[] indices = {}", usd::array(own));
        line(2, "}}");
      }
    }
    line(1, "}}");
  }

  /// Begins a prim, which is bound to the material at the path `material` unless that is empty.
  void open_prim(std::size_t depth, std::string_view type, const std::string& name,
                 const std::string& shown_name, const std::string& material) {
    line(depth, "def {} \"{}\" (displayName = {}{})", type, name, usd::literal(shown_name),
         material.empty() ? "" : "; prepend apiSchemas = [\"MaterialBindingAPI\"]");
    line(depth, "{{");
    if (!material.empty()) line(depth + 1, "rel material:binding = <{}>", material);
  }

  [[nodiscard]] std::string_view opening_of(const Segment& segment) const {
    if (!is_direction(segment)) return kPoints;
    return mesh_of(context_.scene, context_.nodes[segment.mesh]).control_points.empty()
               ? kNormals
               : kCornerNormals;
  }

  void write_faces(const Mesh& mesh, const Polygons& faces, bool has_normals) {
    std::vector<Index> corners = faces.vertices;
    const bool is_by_corner = !mesh.control_points.empty();
    const auto declare = [&](std::string_view type, std::string_view name, std::string_view value) {
      line(2, "{} {}{} (interpolation = \"{}\")", type, name, value,
           is_by_corner ? "faceVarying" : "vertex");
      if (is_by_corner) line(2, "int[] {}:indices = {}", name, usd::array(corners));
    };
    if (has_normals) declare("normal3f[]", is_by_corner ? "primvars:normals" : "normals", "");
    for (std::size_t set = 0;; ++set) {
      const std::vector<float> uvs = upward_uvs(mesh, set);
      if (uvs.empty()) break;
      declare("texCoord2f[]", "primvars:" + usd::uv_set_name(set), " = " + usd::array(uvs, 2));
    }
    for (Index& corner : corners) corner = listed_vertex(mesh, corner);
    line(2, "int[] faceVertexCounts = {}", usd::array(faces.sizes));
    line(2, "int[] faceVertexIndices = {}", usd::array(corners));
  }

  void write_samples(const Segment& segment, std::string_view opening) {
    // Rounding to a step moves a vector by at most 0.87 of it.
    double step = tolerance_of(context_);
    if (is_direction(segment) && step > 0) step = normal_margin(context_.packing);
    Row vectors(segment.count);
    std::vector<Bounds> extents;
    line(2, "{}", opening);
    for (std::size_t frame = 0; frame < codes_.size(); ++frame) {
      spool_.read(frame, segment.first, vectors);
      line(3, "{}: {},", codes_[frame], usd::array(vectors, step));
      extents.push_back(bounds_of(vectors));
    }
    line(2, "}}");
    if (is_direction(segment)) return;
    line(2, "float3[] extent.timeSamples = {{");
    for (std::size_t frame = 0; frame < codes_.size(); ++frame) {
      line(3, "{}: {},", codes_[frame],
           usd::array(std::array{extents[frame].min, extents[frame].max}, step));
    }
    line(2, "}}");
  }

  void verify() {
    const Mapping text = file_.map();
    std::map<std::string_view, std::vector<ByteView>> samples;
    for (const std::string_view opening : {kPoints, kNormals, kCornerNormals}) {
      samples[opening] = usd::samples_in(text.bytes(), opening);
    }
    const auto decode = [&](std::size_t frame, const FrameRef& /*frame_ref*/, std::span<Vec3> row) {
      std::map<std::string_view, std::size_t> blocks;
      for (const Segment& segment : spool_.layout().segments) {
        const std::string_view opening = opening_of(segment);
        const ByteView sample = samples[opening].at(blocks[opening]++ * codes_.size() + frame);
        if (!usd::parse_vectors(sample, part_of(row, segment))) {
          fail(Fault::kCheck, "{}: frame {} cannot be read back", context_.path.string(), frame);
        }
      }
    };
    verify_frames(context_, spool_, decode, tolerance_of(context_), warnings_);
  }

  ExportContext context_;
  Warnings& warnings_;
  SurfaceRows rows_;
  FrameSpool spool_;
  OutputFile file_;
  std::vector<double> codes_;  ///< Each frame's time, in frames.
  Row row_;
};

}  // namespace

std::unique_ptr<FileSink> make_usd_sink(const ExportContext& context, Warnings& warnings) {
  return std::make_unique<UsdSink>(context, warnings);
}

}  // namespace clothbake
