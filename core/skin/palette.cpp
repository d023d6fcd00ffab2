#include "core/skin/palette.h"

#include <algorithm>

namespace clothbake {

Palette palette_of(const Scene& scene, Index node, const Pose& pose) {
  Palette palette;
  if (scene.nodes[node].skin != kNoIndex) {
    const Skin& skin = scene.skins[scene.nodes[node].skin];
    for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
      palette.push_back(pose.world[skin.joints[joint]] * skin.inverse_bind_matrices[joint]);
    }
  }
  palette.push_back(pose.world[node]);
  return palette;
}

std::vector<Index> palette_nodes(const Scene& scene, Index node) {
  std::vector<Index> nodes;
  if (scene.nodes[node].skin != kNoIndex) nodes = scene.skins[scene.nodes[node].skin].joints;
  nodes.push_back(node);
  return nodes;
}

std::vector<double> total_weights(const Mesh& mesh, std::size_t palette_size) {
  std::vector<double> totals(palette_size, 0.0);
  for (std::size_t vertex = 0; vertex < vertex_count(mesh); ++vertex) {
    for_each_influence(mesh, palette_size, vertex,
                       [&](Index entry, float weight) { totals[entry] += weight; });
  }
  return totals;
}

std::size_t heaviest_entry(const Mesh& mesh, std::size_t palette_size) {
  const std::vector<double> totals = total_weights(mesh, palette_size);
  return static_cast<std::size_t>(std::ranges::max_element(totals) - totals.begin());
}

}  // namespace clothbake
