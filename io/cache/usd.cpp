#include "io/cache/usd.h"

#include <map>

#include "core/base/error.h"
#include "core/geometry/surface.h"
#include "core/scene/levels.h"
#include "core/scene/listing.h"
#include "io/cache/usd_text.h"
#include "io/sinks/verify.h"

namespace clothbake {
namespace {

constexpr std::string_view kPoints = "point3f[] points.timeSamples = {";
constexpr std::string_view kNormals = "normal3f[] normals.timeSamples = {";
/// Opens face-varying normals. An FBX mesh needs them, as its points are shared across hard edges.
constexpr std::string_view kCornerNormals = "normal3f[] primvars:normals.timeSamples = {";

/// Returns a row layout with the points in the input file's order, and a normal per render vertex.
Layout usd_layout(const ExportContext& context) {
  Layout layout{.nodes = {context.nodes.begin(), context.nodes.end()}};
  for (std::size_t i = 0; i < layout.nodes.size(); ++i) {
    const Mesh& mesh = mesh_of(context.scene, layout.nodes[i]);
    add_segment(layout, {.mesh = i, .count = listed_count(mesh)});
    if (!context.packing.has_normals || mesh.shape.normals.empty()) continue;
    add_segment(layout, {.mesh = i, .quantity = Quantity::kNormal, .count = vertex_count(mesh)});
  }
  return layout;
}

/// Returns the mesh's normals, computing those that a primitive lacks: a USD mesh has normals
/// everywhere or nowhere.
Row complete_normals(const Mesh& mesh, const BakedMesh& baked) {
  Row normals = baked.shape.normals;
  for (const Primitive& primitive : mesh.primitives) {
    if (primitive.has_normals) continue;
    const Row own = point_normals(baked.shape.positions, triangles_of(mesh, primitive));
    std::ranges::transform(vertices_of(own, primitive), vertices_of(normals, primitive).begin(),
                           [&](const Vec3& each) { return baked.mirrored ? -each : each; });
  }
  return normals;
}

bool is_hidden_level(const Scene& scene, std::span<const Index> nodes, Index node) {
  const auto declares_it = [&](const LevelGroup& group) {
    return group.is_declared && std::ranges::count(group.nodes, node) > 0;
  };
  return std::ranges::any_of(scene.level_groups, declares_it) &&
         std::ranges::count(finest_levels(scene, nodes), node) == 0;
}

class UsdSink : public FileSink {
 public:
  UsdSink(const ExportContext& context, Warnings& warnings)
      : context_(context),
        warnings_(warnings),
        points_(context.scene, context.nodes, Space::kWorld),
        spool_(context.path, usd_layout(context)),
        file_(context.path) {
    const Take& take = context.takes.front();
    for (std::size_t frame = take.first_written; frame < take.times.size(); ++frame) {
      const double code = (take.times[frame] - take.times[take.first_written]) * take.fps;
      const auto whole = static_cast<double>(codes_.size());
      codes_.push_back(std::abs(code - whole) < kFrameSlack ? whole : code);
    }
  }

  [[nodiscard]] Detail detail() const override { return detail_of(context_); }

  void write(const Frame& frame) override {
    for (const Segment& segment : spool_.layout().segments) {
      const BakedMesh& mesh = frame.meshes[segment.mesh];
      if (segment.mesh == mirrored_.size()) mirrored_.push_back(mesh.mirrored);
      if (is_direction(segment)) {
        spool_.append(complete_normals(mesh_of(context_.scene, mesh.node), mesh));
      } else {
        spool_.append(points_.points(frame, segment.mesh));
      }
    }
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
    line(1, "startTimeCode = 0");
    line(1, "endTimeCode = {}", codes_.size() - 1);
    line(0, ")\n\ndef Xform \"Character\" (kind = \"component\")\n{{");
    std::set<std::string> names;
    for (std::size_t place = 0; place < context_.nodes.size(); ++place) write_mesh(place, names);
    line(0, "}}");
    if (needs_verifying(context_.packing)) verify();
    return closed(std::move(file_));
  }

 private:
  template <class... Args>
  void line(std::size_t depth, fmt::format_string<Args...> text, Args&&... args) {
    file_.write(Bytes(4 * depth, ' '));
    file_.write(fmt::format(text, std::forward<Args>(args)...));
    file_.write("\n");
  }

  void write_mesh(std::size_t place, std::set<std::string>& names) {
    const Index node = context_.nodes[place];
    const std::string& name = context_.scene.nodes[node].name;
    const Mesh& mesh = mesh_of(context_.scene, node);
    line(1, "def Mesh \"{}\" (displayName = {})", usd::identifier(name, names), usd::literal(name));
    line(1, "{{");
    line(2, "uniform token subdivisionScheme = \"none\"");
    if (mirrored_[place]) line(2, "uniform token orientation = \"leftHanded\"");
    if (shows_cloth(context_, node)) line(2, "uniform bool doubleSided = 1");
    if (is_hidden_level(context_.scene, context_.nodes, node)) {
      line(2, "token visibility = \"invisible\"");
    }
    const std::span<const Segment> segments = segments_of(spool_.layout(), place);
    write_faces(mesh, segments.size() > 1);
    for (const Segment& segment : segments) write_samples(segment, opening_of(segment));
    write_subsets(mesh);
    line(1, "}}");
  }

  [[nodiscard]] std::string_view opening_of(const Segment& segment) const {
    if (!is_direction(segment)) return kPoints;
    return mesh_of(context_.scene, context_.nodes[segment.mesh]).control_points.empty()
               ? kNormals
               : kCornerNormals;
  }

  void write_faces(const Mesh& mesh, bool has_normals) {
    std::vector<Index> corners;
    for (const Triangle& triangle : mesh.triangles) {
      corners.insert(corners.end(), triangle.begin(), triangle.end());
    }
    const bool is_by_corner = !mesh.control_points.empty();
    const auto declare = [&](std::string_view type, std::string_view name, std::string_view value) {
      line(2, "{} {}{} (interpolation = \"{}\")", type, name, value,
           is_by_corner ? "faceVarying" : "vertex");
      if (is_by_corner) line(2, "int[] {}:indices = {}", name, usd::array(corners));
    };
    if (has_normals) declare("normal3f[]", is_by_corner ? "primvars:normals" : "normals", "");
    for (int set = 0;; ++set) {
      const Attribute* uvs = find_attribute(mesh, fmt::format("TEXCOORD_{}", set));
      if (uvs == nullptr) break;
      if (uvs->channels != 2) continue;
      std::vector<float> values = uvs->values;
      for (std::size_t i = 1; i < values.size(); i += 2) values[i] = 1 - values[i];
      declare("texCoord2f[]", set == 0 ? "primvars:st" : fmt::format("primvars:st{}", set),
              " = " + usd::array(values, 2));
    }
    for (Index& corner : corners) corner = is_by_corner ? mesh.control_points[corner] : corner;
    line(2, "int[] faceVertexCounts = {}",
         usd::array(std::vector<Index>(mesh.triangles.size(), 3)));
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

  /// Writes a GeomSubset with the faces of each material, for materials to be bound to.
  void write_subsets(const Mesh& mesh) {
    std::map<std::string, std::vector<Index>> faces;
    for (const Primitive& primitive : mesh.primitives) {
      for (Index i = 0; i < primitive.triangle_count; ++i) {
        faces[primitive.material].push_back(primitive.first_triangle + i);
      }
    }
    if (faces.size() < 2) return;
    line(2, "uniform token subsetFamily:materialBind:familyType = \"partition\"");
    std::set<std::string> names;
    for (const auto& [material, own] : faces) {
      line(2, "def GeomSubset \"{}\" (displayName = {})", usd::identifier(material, names),
           usd::literal(material));
      line(2, "{{");
      line(3, "uniform token elementType = \"face\"");
      line(3, "uniform token familyName = \"materialBind\"");
      line(3, "int[] indices = {}", usd::array(own));
      line(2, "}}");
    }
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
  PointList points_;
  FrameSpool spool_;
  OutputFile file_;
  std::vector<double> codes_;  ///< Each frame's time, in frames.
  std::vector<bool> mirrored_;
};

}  // namespace

std::unique_ptr<FileSink> make_usd_sink(const ExportContext& context, Warnings& warnings) {
  return std::make_unique<UsdSink>(context, warnings);
}

}  // namespace clothbake
