#include "io/viewer/playback_sink.h"

#include "io/viewer/mesh_packets.h"

namespace clothbake {
namespace {

constexpr std::size_t kBytesInVertex = sizeof(Vec3) + 3;

void record_shape(const Shape& shape, MeshFrames& frames) {
  frames.positions.insert(frames.positions.end(), shape.positions.begin(), shape.positions.end());
  std::size_t next = frames.normals.size();
  frames.normals.resize(next + 3 * shape.normals.size());
  for (const Vec3& normal : shape.normals) {
    const Vec3 scaled = glm::clamp(normal, -1.0F, 1.0F) * 127.0F;
    for (int axis = 0; axis < 3; ++axis) {
      frames.normals[next++] = static_cast<std::int8_t>(scaled[axis]);
    }
  }
}

/// Replaces each number by its difference from the one a frame earlier, which wraps around.
template <class Number>
std::vector<Number> as_changes(std::vector<Number> numbers, std::size_t in_frame) {
  for (std::size_t i = numbers.size(); i-- > in_frame;) {
    numbers[i] = static_cast<Number>(numbers[i] - numbers[i - in_frame]);
  }
  return numbers;
}

Json rounded_frames_json(const MeshFrames& frames, std::size_t vertices, PacketWriter& packet) {
  constexpr float kSteps = 16383.0F;
  const Bounds bounds = bounds_of(frames.positions);
  const float step = std::max(diagonal(bounds), 1e-30F) / kSteps;
  std::vector<std::uint16_t> counts;
  for (const Vec3& position : frames.positions) {
    const Vec3 own = glm::round((position - bounds.min) / step);
    for (int axis = 0; axis < 3; ++axis) counts.push_back(static_cast<std::uint16_t>(own[axis]));
  }
  return {{"origin", {bounds.min.x, bounds.min.y, bounds.min.z}},
          {"step", step},
          {"positionChanges", packet.add("Uint16", as_changes(std::move(counts), 3 * vertices))},
          {"normalChanges", packet.add("Int8", as_changes(frames.normals, 3 * vertices))}};
}

}  // namespace

PlaybackSink::PlaybackSink(const Scene& scene, std::span<const Index> nodes,
                           std::span<const Index> cloth_nodes, std::size_t most_bytes)
    : scene_(scene) {
  std::size_t vertices = 1;
  for (const Index node : nodes) {
    const Mesh& mesh = mesh_of(scene, node);
    if (mesh.triangles.empty()) continue;
    RecordedMesh& own = meshes_[node];
    if (std::ranges::count(cloth_nodes, node) > 0) own.skinner.emplace(scene, node, mesh);
    vertices += vertex_count(mesh) * (own.skinner ? 2 : 1);
  }
  most_frames_ = std::max<std::size_t>(most_bytes / (vertices * kBytesInVertex), 1);
}

void PlaybackSink::begin_take(const Take& take) {
  name_ = take.name;
  fps_ = take.fps;
  stride_ = (written_frames(take) - 1) / most_frames_ + 1;
  written_ = 0;
  capsules_.clear();
  for (auto& [node, mesh] : meshes_) mesh.baked = mesh.skinned = {};
}

void PlaybackSink::write(const Frame& frame) {
  if (written_++ % stride_ != 0) return;
  capsules_.push_back(frame.capsules);
  Shape skinned;
  for (const BakedMesh& baked : frame.meshes) {
    if (!reads(baked.node)) continue;
    RecordedMesh& mesh = meshes_[baked.node];
    record_shape(baked.shape, mesh.baked);
    if (!mesh.skinner) continue;
    mesh.skinner->run(mesh.skinner->posture(*frame.pose), Detail::kShading, skinned);
    record_shape(skinned, mesh.skinned);
  }
}

Json PlaybackSink::take_json(Precision precision, PacketWriter& packet) const {
  Json json{{"name", name_},           {"fps", fps_},
            {"stride", stride_},       {"frames", capsules_.size()},
            {"meshes", Json::array()}, {"capsules", Json::array()}};
  for (const auto& [node, mesh] : meshes_) {
    const std::size_t vertices = vertex_count(mesh_of(scene_, node));
    const auto frames_json = [&](const MeshFrames& frames) -> Json {
      if (precision == Precision::kRounded) return rounded_frames_json(frames, vertices, packet);
      return {{"positions", packet.add("Float32", frames.positions)},
              {"normals", packet.add("Int8", frames.normals)}};
    };
    json["meshes"].push_back({{"surface", surface_json(scene_, node, packet)},
                              {"baked", frames_json(mesh.baked)},
                              {"skinned", mesh.skinner ? frames_json(mesh.skinned) : Json()}});
  }
  static_assert(sizeof(Capsule) == 8 * sizeof(float));
  for (const std::vector<Capsule>& each : capsules_) {
    json["capsules"].push_back(packet.add("Float32", each));
  }
  return json;
}

}  // namespace clothbake
