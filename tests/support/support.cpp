#include "tests/support/support.h"

#include <numbers>

#include "core/bake/baker.h"

namespace clothbake::test {
namespace {

class Recorder : public FrameSink {
 public:
  explicit Recorder(std::vector<Frame>& frames) : frames_(frames) {}
  [[nodiscard]] Detail detail() const override { return Detail::kShading; }
  void write(const Frame& frame) override { frames_.push_back(frame); }

 private:
  std::vector<Frame>& frames_;
};

}  // namespace

Mesh grid(Index columns, Index rows, const Vec3& corner, const Vec3& across, const Vec3& down) {
  Mesh mesh;
  for (Index row = 0; row <= rows; ++row) {
    for (Index column = 0; column <= columns; ++column) {
      mesh.shape.positions.push_back(
          corner + across * (static_cast<float>(column) / static_cast<float>(columns)) +
          down * (static_cast<float>(row) / static_cast<float>(rows)));
      if (row == rows || column == columns) continue;
      const Index top = row * (columns + 1) + column;
      const Index bottom = top + columns + 1;
      mesh.triangles.push_back({top, bottom, top + 1});
      mesh.triangles.push_back({top + 1, bottom, bottom + 1});
    }
  }
  mesh.shape.normals.assign(vertex_count(mesh), glm::normalize(glm::cross(down, across)));
  mesh.primitives.push_back({.vertex_count = static_cast<Index>(vertex_count(mesh)),
                             .triangle_count = static_cast<Index>(mesh.triangles.size()),
                             .material = "Cotton",
                             .has_normals = true});
  return mesh;
}

Mesh skirt(Index columns, Index rows) {
  Mesh mesh = grid(columns, rows, {0, 1, 0}, {1, 0, 0}, {0, -0.5F, 0});
  for (std::size_t vertex = 0; vertex < vertex_count(mesh); ++vertex) {
    Vec3& point = mesh.shape.positions[vertex];
    const float angle = 2 * std::numbers::pi_v<float> * std::fmod(point.x, 1.0F);
    const Vec3 outward(std::sin(angle), 0, std::cos(angle));
    point = outward * (0.15F + 0.4F * (1 - point.y)) + Vec3(0, point.y, 0);
    mesh.shape.normals[vertex] = glm::normalize(outward + Vec3(0, 0.4F, 0));
  }
  return mesh;
}

void append(Mesh& mesh, const Mesh& other, const std::string& material) {
  Primitive primitive = other.primitives[0];
  primitive.first_vertex = static_cast<Index>(vertex_count(mesh));
  primitive.first_triangle = static_cast<Index>(mesh.triangles.size());
  primitive.material = material;
  mesh.primitives.push_back(primitive);
  for (Triangle triangle : other.triangles) {
    for (Index& corner : triangle) corner += primitive.first_vertex;
    mesh.triangles.push_back(triangle);
  }
  std::ranges::copy(other.shape.positions, std::back_inserter(mesh.shape.positions));
  std::ranges::copy(other.shape.normals, std::back_inserter(mesh.shape.normals));
}

MapSpec paint(Mesh& mesh, const std::string& name, const std::function<float(const Vec3&)>& value) {
  Attribute attribute{.name = name, .in_primitive = std::vector(mesh.primitives.size(), true)};
  for (const Vec3& point : mesh.shape.positions) attribute.values.push_back(value(point));
  mesh.attributes.push_back(attribute);
  return {.source = AttributeSource{name}};
}

Scene scene_with(const Mesh& mesh) {
  Scene scene{.nodes = {{.name = "Root"}}, .parents_first = {kRoot}};
  add_mesh_node(scene, "Cloth", mesh);
  return scene;
}

void add_mesh_node(Scene& scene, const std::string& name, const Mesh& mesh) {
  const auto node = static_cast<Index>(scene.nodes.size());
  scene.nodes.push_back(
      {.name = name, .parent = kRoot, .mesh = static_cast<Index>(scene.meshes.size())});
  scene.meshes.push_back(mesh);
  scene.parents_first.push_back(node);
  scene.mesh_nodes.push_back(node);
}

void animate(Scene& scene, Index node, Property property, double seconds,
             const std::function<DVec4(double)>& value) {
  Channel channel{.node = node, .property = property};
  for (int key = 0; key <= std::lround(seconds * 120); ++key) {
    channel.times.push_back(static_cast<float>(key / 120.0));
    const DVec4 numbers = value(key / 120.0);
    for (int i = 0; i < (property == Property::kRotation ? 4 : 3); ++i) {
      channel.values.push_back(static_cast<float>(numbers[i]));
    }
  }
  if (scene.clips.empty()) scene.clips.push_back({.name = "Clip", .duration = seconds});
  scene.clips[0].channels.push_back(channel);
}

DVec4 turn(const DVec3& axis, double angle) {
  return {glm::normalize(axis) * std::sin(angle / 2), std::cos(angle / 2)};
}

BakeSettings free_cloth(double seconds) {
  ClothSettings cloth{.meshes = {"Cloth"}, .world_velocity_scale = 0, .root = "Root"};
  cloth.coefficients[kMaxDistance] = constant_map(kInfinity);
  cloth.coefficients[kSphereRadius] = constant_map(0);
  cloth.fabric.material.damping = 0;
  return {.timing = {.duration = seconds, .preroll = 0}, .cloths = {cloth}};
}

std::vector<Frame> bake_frames(const Scene& scene, const BakeSettings& settings,
                               Warnings* warnings) {
  Warnings unread;
  std::vector<Frame> frames;
  Recorder recorder(frames);
  Baker(scene, settings, warnings != nullptr ? *warnings : unread)
      .bake(plan_takes(scene, settings.timing)[0], std::array<FrameSink*, 1>{&recorder});
  return frames;
}

float largest_gap(std::span<const Vec3> a, std::span<const Vec3> b) {
  REQUIRE(a.size() == b.size());
  float gap = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const float distance = glm::distance(a[i], b[i]);
    if (std::isnan(distance)) return kInfinity;
    gap = std::max(gap, distance);
  }
  return gap;
}

float largest_gap(const std::vector<Frame>& a, const std::vector<Frame>& b) {
  REQUIRE(a.size() == b.size());
  float gap = 0;
  for (std::size_t frame = 0; frame < a.size(); ++frame) {
    for (std::size_t mesh = 0; mesh < a[frame].meshes.size(); ++mesh) {
      gap = std::max(gap, largest_gap(a[frame].meshes[mesh].shape.positions,
                                      b[frame].meshes[mesh].shape.positions));
    }
  }
  return gap;
}

std::string error_of(Fault fault, const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    CHECK(error.fault() == fault);
    return error.what();
  }
  return "no error";
}

}  // namespace clothbake::test
