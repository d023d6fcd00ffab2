#include "core/retarget/skeleton.h"

#include "core/scene/bones.h"
#include "core/scene/tree.h"
#include "core/skin/bind_shape.h"
#include "core/skin/palette.h"

namespace clothbake {
namespace {

std::vector<bool> used_nodes(const Scene& scene, const std::vector<std::vector<Index>>& children) {
  std::vector<bool> is_used = weighted_nodes(scene);
  if (!scene.skins.empty() && !scene.mesh_nodes.empty()) return is_used;
  for (Index node = 0; node < is_used.size(); ++node) {
    if (!children[node].empty()) is_used[node] = true;
  }
  for (const Clip& clip : scene.clips) {
    for (const Channel& channel : clip.channels) is_used[channel.node] = true;
  }
  return is_used;
}

}  // namespace

std::vector<bool> weighted_nodes(const Scene& scene) {
  std::vector<bool> is_weighted(scene.nodes.size(), false);
  for (const Index node : scene.mesh_nodes) {
    const std::vector<Index> bones = palette_nodes(scene, node);
    const std::vector<double> totals = total_weights(mesh_of(scene, node), bones.size());
    for (std::size_t i = 0; i < bones.size(); ++i) {
      if (totals[i] > 0) is_weighted[bones[i]] = true;
    }
    const Index parent = real_parent(scene, node);
    if (bones.size() == 1 && parent != kNoIndex) is_weighted[parent] = true;
  }
  return is_weighted;
}

std::vector<Index> path_down(const Scene& scene, Index top, Index bone) {
  std::vector<Index> path;
  for (; bone != kNoIndex; bone = real_parent(scene, bone)) {
    path.push_back(bone);
    if (bone == top) break;
  }
  std::ranges::reverse(path);
  return path;
}

std::vector<Skeleton> find_skeletons(const Scene& scene) {
  const std::vector<Index> rig_of = rig_labels(scene);
  const std::vector<bool> is_joint = joint_flags(scene);
  std::vector<bool> is_shown(scene.nodes.size(), scene.shown_nodes.empty());
  for (const Index node : scene.shown_nodes) is_shown[node] = true;
  std::map<Index, std::vector<Index>> rigs;
  std::vector<std::vector<Index>> children(scene.nodes.size());
  for (const Index node : scene.parents_first) {
    const bool is_carried = rig_of[node] != kNoIndex && scene.nodes[node].mesh == kNoIndex;
    const bool is_bone = scene.skins.empty() || is_joint[node] || is_carried;
    if (!is_bone || !is_shown[node] || scene.nodes[node].is_helper) continue;
    rigs[rig_of[node]].push_back(node);
    if (const Index parent = real_parent(scene, node); parent != kNoIndex) {
      children[parent].push_back(node);
    }
  }
  const std::vector<Matrix> pose = bind_pose(scene);
  const std::vector<bool> is_used = used_nodes(scene, children);
  std::vector<Skeleton> skeletons;
  for (auto& [label, bones] : rigs) {
    // Hips, a head and four limbs of two bones.
    constexpr std::size_t kFewestBones = 10;
    if (bones.size() < kFewestBones) continue;
    skeletons.push_back({&scene, std::move(bones), pose, is_used, children});
  }
  return skeletons;
}

}  // namespace clothbake
