#include "io/gltf/levels.h"

#include <algorithm>

#include "core/scene/levels.h"

namespace clothbake::gltf {
namespace {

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

}  // namespace

void read_levels(const Json& json, Scene& scene) {
  for (Index node = 0; node < scene.nodes.size(); ++node) {
    const Json& ids = member(member(member(json["nodes"][node], "extensions"), "MSFT_lod"), "ids");
    if (ids.empty()) continue;
    std::vector<Index> roots{node};
    for (const Index coarser : ids) roots.push_back(coarser);
    if (!declare_levels(roots, scene)) continue;
    for (const Index coarser : ids) adopt(coarser, node, scene);
  }
}

Json write_levels(const Scene& scene, const std::map<Index, std::size_t>& written, Json& nodes) {
  Json shown = Json::array();
  for (const auto& [node, number] : written) shown.push_back(number);
  for (const LevelGroup& group : scene.level_groups) {
    std::vector<std::size_t> levels;
    for (const Index node : group.nodes) {
      if (written.contains(node)) levels.push_back(written.at(node));
    }
    if (!group.is_declared || levels.size() < 2) continue;
    for (const std::size_t coarser : std::span(levels).subspan(1)) {
      nodes[levels[0]]["extensions"]["MSFT_lod"]["ids"].push_back(coarser);
      shown.erase(std::find(shown.begin(), shown.end(), coarser));
    }
  }
  return shown;
}

}  // namespace clothbake::gltf
