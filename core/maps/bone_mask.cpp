#include "core/maps/bone_mask.h"

#include "core/scene/bones.h"
#include "core/scene/tree.h"
#include "core/skin/palette.h"

namespace clothbake {
namespace {

/// Returns whether the joint that `node` is attached to is chosen, or any node between the two.
bool is_carried(const Scene& scene, Index node, const BoneSet& bones) {
  const std::vector<bool> is_joint = joint_flags(scene);
  for (; node != kNoIndex; node = scene.nodes[node].parent) {
    if (bones[node] || is_joint[node]) return bones[node];
  }
  return false;
}

}  // namespace

BoneSet choose_bones(const Scene& scene, const BoneSource& source) {
  BoneSet chosen(scene.nodes.size(), false);
  std::vector<std::size_t> levels_left(scene.nodes.size(), 0);  // Counts the node's own level too.
  for (const std::string& name : source.names) {
    for (Index bone : find_bones(scene, name)) {
      levels_left[bone] = source.expand_leaf + 1;
      for (std::size_t height = 0; height <= source.expand_root && bone != kNoIndex; ++height) {
        chosen[bone] = true;
        bone = real_parent(scene, bone);
      }
    }
  }
  for (const Index node : scene.parents_first) {
    const Index parent = real_parent(scene, node);
    if (parent == kNoIndex || levels_left[parent] < 2) continue;
    levels_left[node] = std::max(levels_left[node], levels_left[parent] - 1);
    chosen[node] = true;
  }
  return chosen;
}

std::vector<std::string> bone_names(const Scene& scene, const BoneSet& bones) {
  const std::vector<bool> is_joint = joint_flags(scene);
  std::vector<std::string> joints;
  std::vector<std::string> others;
  for (const Index node : scene.parents_first) {
    if (bones[node]) (is_joint[node] ? joints : others).push_back(scene.nodes[node].name);
  }
  return joints.empty() ? others : joints;
}

WeightMap bone_mask(const Scene& scene, Index node, const BoneSet& bones) {
  std::vector<double> counts;
  for (const Index joint : palette_nodes(scene, node)) counts.push_back(bones[joint] ? 1 : 0);
  counts.back() = is_carried(scene, node, bones) ? 1 : 0;

  const Mesh& mesh = mesh_of(scene, node);
  WeightMap mask(vertex_count(mesh));
  for (std::size_t vertex = 0; vertex < mask.size(); ++vertex) {
    double chosen = 0.0;
    double total = 0.0;
    for_each_influence(mesh, counts.size(), vertex, [&](Index entry, double weight) {
      chosen += counts[entry] * weight;
      total += weight;
    });
    mask[vertex] = static_cast<float>(chosen / total);
  }
  return mask;
}

}  // namespace clothbake
