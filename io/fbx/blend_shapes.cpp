#include "io/fbx/blend_shapes.h"

#include <algorithm>

#include "core/base/names.h"
#include "core/base/numbers.h"
#include "core/scene/listing.h"
#include "io/fbx/geometry.h"
#include "io/platform/text_encoding.h"

namespace clothbake::fbx {
namespace {

constexpr double kFull = 100.0;

/// Reads one shape as a morph target. `mask` is empty, or has a percentage for each point that the
/// shape moves.
Shape read_target(File& file, const Object& shape, std::span<const double> mask, const Mesh& mesh) {
  const std::vector<std::int64_t> points = file.wholes(shape, "Indexes");
  const auto at_vertices = [&](std::string_view name) {
    const std::vector<Vec3> offsets = read_vectors(file, shape, name);
    if (std::ranges::all_of(offsets, [](const Vec3& each) { return each == Vec3(0); })) {
      return std::vector<Vec3>();
    }
    if (offsets.size() != points.size()) {
      fail(Fault::kInput, "blend shape {} has {} {} for {} points; export the file again",
           in_quotes(shape.name), offsets.size(), name, points.size());
    }
    file.budget().spend(vertex_count(mesh), 2 * sizeof(Vec3));
    std::vector<Vec3> at_points(mesh.control_point_count, Vec3(0));
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto point = static_cast<std::size_t>(points[i]);
      const auto share = static_cast<float>(mask.size() == points.size() ? mask[i] / kFull : 1.0);
      if (point < at_points.size()) at_points[point] = offsets[i] * share;
    }
    return from_listed(mesh, at_points);
  };
  Shape target{.positions = at_vertices("Vertices")};
  if (!mesh.shape.normals.empty()) target.normals = at_vertices("Normals");
  return target;
}

}  // namespace

std::vector<BlendChannel> read_blend_shapes(File& file, const Object& geometry, Index node,
                                            Scene& scene) {
  Mesh& mesh = scene.meshes[scene.nodes[node].mesh];
  std::vector<BlendChannel> channels;
  for (const Object* deformer : parts_of(geometry, "Deformer", "BlendShape")) {
    for (const Object* object : parts_of(*deformer, "Deformer", "BlendShapeChannel")) {
      const std::vector<const Object*> shapes = parts_of(*object, "Geometry", "Shape");
      file.budget().spend(shapes.size() + 1, 1024);
      // Unless it has one number per shape, FullWeights is a mask: Blender writes a vertex group
      // so.
      std::vector<double> full_at = file.numbers(*object, "FullWeights");
      std::vector<double> mask;
      if (full_at.size() != shapes.size()) mask = std::exchange(full_at, {});
      full_at.resize(shapes.size(), kFull);
      channels.push_back({object, node, mesh.morph_targets.size(), full_at,
                          number_property(*object, "DeformPercent",
                                          field(child(*object->record, "DeformPercent")).number)});
      for (const Object* shape : shapes) {
        mesh.morph_targets.push_back(read_target(file, *shape, mask, mesh));
        mesh.morph_names.push_back(shape == shapes.back() ? object->name : shape->name);
      }
    }
  }
  // FBX 2011 keeps each shape inside the geometry, which has a property of its name for the slider.
  for (const Record& record : geometry.record->children) {
    if (record.name != "Shape") continue;
    file.budget().spend(1, 1024);
    const ByteView name = field(record).bytes;
    channels.push_back({&geometry,
                        node,
                        mesh.morph_targets.size(),
                        {kFull},
                        number_property(geometry, name, 0),
                        name});
    mesh.morph_names.push_back(as_utf8(Bytes(name)));
    mesh.morph_targets.push_back(read_target(file, {&record, mesh.morph_names.back()}, {}, mesh));
  }
  std::vector<float>& weights = scene.nodes[node].morph_weights;
  weights.resize(mesh.morph_targets.size());
  for (const BlendChannel& channel : channels) set_weights(channel, channel.percent, weights);
  return channels;
}

void set_weights(const BlendChannel& channel, double percent, std::span<float> weights) {
  const std::span<float> own = weights.subspan(channel.first_target, channel.full_at.size());
  std::ranges::fill(own, 0.0F);
  // Interpolates between the slider's stops, the base shape among them, and extrapolates beyond.
  float base = 0.0F;
  std::vector<std::pair<double, float*>> stops{{0.0, &base}};
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (channel.full_at[i] != 0) stops.emplace_back(channel.full_at[i], &own[i]);
  }
  if (stops.size() < 2) return;
  std::ranges::sort(stops);
  const auto above = std::find_if(stops.begin() + 1, stops.end() - 1,
                                  [&](const auto& stop) { return stop.first > percent; });
  const auto below = above - 1;
  const double span = above->first - below->first;
  const double share = span > 0 ? (percent - below->first) / span : 1.0;
  *below->second = to_float(1 - share);
  *above->second = to_float(share);
}

}  // namespace clothbake::fbx
