#include "io/gltf/write/passthrough_nodes.h"

#include "core/pack/frame_sequence.h"
#include "core/scene/bones.h"
#include "core/scene/channels.h"
#include "core/scene/pose.h"
#include "io/gltf/constants.h"
#include "io/gltf/write/write_nodes.h"

namespace clothbake::gltf {
namespace {

/// Returns the camera, light and extras that the output keeps of a node; null if there are none.
Json kept_of(const Json& node, bool is_plain) {
  Json kept;
  copy_members(node, {"camera"}, kept);
  if (const Json& light = member(member(node, "extensions"), kLights); !light.is_null()) {
    kept["extensions"][kLights] = light;
  }
  if (is_plain || !kept.is_null()) copy_members(node, {"extras"}, kept);
  return kept;
}

}  // namespace

void write_passthrough_nodes(const Document& source, const Scene& scene,
                             std::span<const Take> takes, std::span<Json> animations,
                             Assembler& out) {
  const std::vector<bool> is_joint = joint_flags(scene);
  const Take& first = takes.front();
  const Pose start = pose_at(scene, first.clip, first.times[first.first_written]);
  Scene written;  // Only its nodes' transforms, under the output's numbers.
  std::map<Index, Index> numbers;
  for (const Index index : scene.shown_nodes) {
    const Node& node = scene.nodes[index];
    const Json kept =
        kept_of(source.json["nodes"][index], node.mesh == kNoIndex && !is_joint[index]);
    if (kept.is_null()) continue;
    const Transform transform = decompose(start.world[index]);
    Json json = node_json(node.name, transform);
    json.update(kept);
    copy_visibility(node, json);
    const auto number = static_cast<Index>(out.add("nodes", std::move(json)));
    out.json()["scenes"][0]["nodes"].push_back(number);
    numbers[index] = number;
    written.nodes.resize(number + 1);
    written.nodes[number].transform = transform;
  }
  if (numbers.empty()) return;

  for (std::size_t i = 0; i < animations.size(); ++i) {
    const Take& take = takes[i];
    std::map<Index, std::vector<Transform>> tracks;
    for (const double time : std::span(take.times).subspan(take.first_written)) {
      const Pose pose = pose_at(scene, take.clip, time);
      for (const auto& [node, number] : numbers) {
        tracks[number].push_back(decompose(pose.world[node]));
      }
    }
    const std::vector<float> keys = key_times(take);
    const std::vector<double> times(keys.begin(), keys.end());
    Clip clip;
    for (const auto& [number, track] : tracks) {
      add_transform_channels(written, number, times, track, clip);
    }
    add_channels(clip, out, animations[i]);
  }
}

}  // namespace clothbake::gltf
