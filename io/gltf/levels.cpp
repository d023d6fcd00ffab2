#include "io/gltf/levels.h"

#include <algorithm>

#include "core/scene/levels.h"

namespace clothbake::gltf {
namespace {

/// The nodes at or under `root` that have something to draw.
std::vector<Index> meshes_under(const Scene& scene, Index root) {
  std::vector<bool> is_under(scene.nodes.size(), false);
  std::vector<Index> meshes;
  for (const Index index : scene.parents_first) {
    const Node& node = scene.nodes[index];
    is_under[index] = index == root || (node.parent != kNoIndex && is_under[node.parent]);
    if (is_under[index] && node.mesh != kNoIndex && vertex_count(mesh_of(scene, index)) > 0) {
      meshes.push_back(index);
    }
  }
  return meshes;
}

/// A coarser node takes the place of `node`, and so has its parent.
void adopt(Index coarser, Index node, Scene& scene) {
  const Index parent = scene.nodes[node].parent;
  if (parent == kNoIndex || scene.nodes[coarser].parent != kNoIndex ||
      common_ancestor(scene, coarser, parent) != kNoIndex) {
    return;
  }
  std::vector<Index>& order = scene.parents_first;
  std::stable_partition(order.begin(), order.end(), [&](Index each) {
    return common_ancestor(scene, each, coarser) != coarser;
  });
  scene.nodes[coarser].parent = parent;
}

/// Pairs each of a level's meshes with the finest one of its name, or else in its place.
void add_level(const std::vector<Index>& meshes, std::span<LevelGroup> groups, Scene& scene) {
  const auto base = [&](Index node) { return split_level_name(scene.nodes[node].name).base; };
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    if (std::ranges::count(scene.mesh_nodes, meshes[i]) == 0) scene.mesh_nodes.push_back(meshes[i]);
    const auto namesake = std::ranges::find(
        groups, base(meshes[i]), [&](const LevelGroup& group) { return base(group.nodes[0]); });
    LevelGroup& group =
        namesake != groups.end() ? *namesake : groups[std::min(i, groups.size() - 1)];
    if (levels_of(scene, meshes[i]).size() == 1 &&
        std::ranges::none_of(groups, [&](const LevelGroup& each) {
          return std::ranges::count(each.nodes, meshes[i]) > 0;
        })) {
      group.nodes.push_back(meshes[i]);
    }
  }
}

}  // namespace

void read_levels(const Json& json, Scene& scene) {
  for (Index node = 0; node < scene.nodes.size(); ++node) {
    const Json& ids = member(member(member(json["nodes"][node], "extensions"), "MSFT_lod"), "ids");
    if (ids.empty()) continue;
    std::vector<LevelGroup> groups;
    for (const Index mesh : meshes_under(scene, node)) {
      const bool is_free =
          std::ranges::count(scene.mesh_nodes, mesh) > 0 && levels_of(scene, mesh).size() == 1;
      if (is_free) groups.push_back({{mesh}, true});
    }
    if (groups.empty()) continue;
    for (const Index coarser : ids) {
      adopt(coarser, node, scene);
      add_level(meshes_under(scene, coarser), groups, scene);
    }
    std::ranges::copy_if(groups, std::back_inserter(scene.level_groups),
                         [](const LevelGroup& group) { return group.nodes.size() > 1; });
  }
}

void write_levels(const Scene& scene, const std::map<Index, std::size_t>& written, Json& output) {
  for (const LevelGroup& group : scene.level_groups) {
    std::vector<std::size_t> levels;
    for (const Index node : group.nodes) {
      if (written.contains(node)) levels.push_back(written.at(node));
    }
    if (!group.is_declared || levels.size() < 2) continue;
    Json& shown = output["scenes"][0]["nodes"];
    for (const std::size_t coarser : std::span(levels).subspan(1)) {
      output["nodes"][levels[0]]["extensions"]["MSFT_lod"]["ids"].push_back(coarser);
      shown.erase(std::find(shown.begin(), shown.end(), coarser));
    }
  }
}

}  // namespace clothbake::gltf
