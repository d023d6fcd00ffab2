#include "core/skin/palette.h"

#include <algorithm>

namespace clothbake {

Palette palette_of(const Scene& scene, Index node, const Pose& pose) {
  const Index skin = scene.nodes[node].skin;
  Palette palette(skin == kNoIndex ? 1 : scene.skins[skin].joints.size() + 1);
  for (std::size_t i = 0; i < palette.size(); ++i) palette[i] = palette_entry(scene, node, pose, i);
  return palette;
}

Matrix palette_entry(const Scene& scene, Index node, const Pose& pose, std::size_t entry) {
  const Index index = scene.nodes[node].skin;
  if (index == kNoIndex || entry == scene.skins[index].joints.size()) return pose.world[node];
  const Skin& skin = scene.skins[index];
  return pose.world[skin.joints[entry]] * skin.inverse_bind_matrices[entry];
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
