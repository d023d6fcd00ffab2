#include "io/gltf/write/verify.h"

#include <glm/matrix.hpp>

#include "core/base/names.h"
#include "io/gltf/read/read_scene.h"

namespace clothbake::gltf {
namespace {

/// Plays one mesh, on whichever of its nodes is shown.
class MeshPlayer {
 public:
  MeshPlayer(const Scene& scene, std::span<const std::size_t> nodes)
      : scene_(scene), nodes_(nodes) {}

  const Shape& play(const Pose& pose, Detail detail) {
    const auto is_shown = [&](std::size_t node) {
      return nodes_.size() == 1 || glm::determinant(pose.world[node]) != 0;
    };
    if (const auto count = std::ranges::count_if(nodes_, is_shown); count != 1) {
      fail(Fault::kCheck, "it shows {} copies of mesh {} at once", count,
           in_quotes(scene_.nodes[nodes_[0]].name));
    }
    const auto node = static_cast<Index>(*std::ranges::find_if(nodes_, is_shown));
    if (std::exchange(shown_, node) != node) skinner_.emplace(scene_, node, mesh_of(scene_, node));
    skinner_->run(skinner_->posture(pose), detail, shape_);
    return shape_;
  }

 private:
  const Scene& scene_;
  std::span<const std::size_t> nodes_;
  Index shown_ = kNoIndex;
  std::optional<Skinner> skinner_;
  Shape shape_;
};

}  // namespace

Scene read_back(std::span<OutputFile> files) {
  const Path& path = files.back().path();
  Warnings told_of_the_input;
  if (files.size() == 1) {
    return read_scene(*open_document(path, Bytes(files[0].map().bytes())), told_of_the_input);
  }
  const Mapping buffer = files[0].map();
  Document document{path, {path, {}}};
  document.json = parse_json(files[1].map().bytes());
  document.json["buffers"][0].erase("uri");
  load_document(buffer.bytes(), document);
  return read_scene(document, told_of_the_input);
}

void verify_gltf(const ExportContext& context, std::span<OutputFile> files,
                 const NodeMapping& node_mapping, FrameSpool& simulated, double tolerance,
                 Warnings& warnings) {
  const std::string place = fmt::format("{}, when read back", context.path.string());
  Scene scene;
  try {
    scene = within(place, [&] { return read_back(files); });
  } catch (const Error& error) {
    if (std::string_view(error.what()).find("past the limit") == std::string_view::npos) throw;
    return warnings.add(
        "{} is past the limits for an input, so it cannot be read back and verified",
        context.path.string());
  }
  std::vector<MeshPlayer> players;
  players.reserve(node_mapping.nodes.size());
  for (const std::vector<std::size_t>& nodes : node_mapping.nodes) {
    players.emplace_back(scene, nodes);
  }
  const auto decode = [&](std::size_t frame, const FrameRef& frame_ref, std::span<Vec3> row) {
    const bool is_animated = frame_ref.take < node_mapping.animations.size() &&
                             node_mapping.animations[frame_ref.take] < scene.clips.size();
    Pose pose = pose_at(
        scene, is_animated ? &scene.clips[node_mapping.animations[frame_ref.take]] : nullptr,
        node_mapping.keeps_times ? context.takes[frame_ref.take].times[frame_ref.frame]
                                 : frame_ref.time);
    for (std::size_t mesh = 0; mesh < players.size(); ++mesh) {
      if (mesh < node_mapping.travels.size() && !node_mapping.travels[mesh].empty()) {
        for (const std::size_t node : node_mapping.nodes[mesh]) {
          pose.world[node][3] -= DVec4(node_mapping.travels[mesh][frame], 0);
        }
      }
      within(place, [&] {
        gather(segments_of(simulated.layout(), mesh), players[mesh].play(pose, detail_of(context)),
               {}, row);
      });
    }
  };
  verify_frames(context, simulated, decode, tolerance, warnings, node_mapping.orders);
}

}  // namespace clothbake::gltf
