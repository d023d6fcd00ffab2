#include "core/settings/bake_settings.h"

namespace clothbake {

std::vector<const MapSpec*> maps_of(const ClothSettings& cloth) {
  std::vector<const MapSpec*> maps;
  const auto add = [&](const CoefficientMaps& coefficients) {
    for (const std::optional<MapSpec>& map : coefficients) {
      if (map) maps.push_back(&*map);
    }
  };
  add(cloth.coefficients);
  for (const Stroke& stroke : cloth.strokes) {
    maps.push_back(&stroke.where);
    add(stroke.coefficients);
  }
  return maps;
}

std::vector<const MapSpec*> maps_of(const BakeSettings& settings) {
  std::vector<const MapSpec*> maps;
  for (const ClothSettings& cloth : settings.cloths) {
    std::ranges::copy(maps_of(cloth), std::back_inserter(maps));
  }
  for (const SkinSettings& skin : settings.skins) {
    if (skin.rest) maps.push_back(&*skin.rest);
  }
  return maps;
}

bool is_proxy(const Scene& scene, std::span<const ClothSettings> cloths, Index node) {
  return std::ranges::find(cloths, scene.nodes[node].name, &ClothSettings::proxy) != cloths.end();
}

std::vector<Index> chosen_nodes(const Scene& scene, const BakeSettings& settings) {
  if (!settings.nodes.empty()) return find_mesh_nodes(scene, settings.nodes);
  std::vector<Index> nodes = scene.mesh_nodes;
  std::erase_if(nodes, [&](Index node) { return is_proxy(scene, settings.cloths, node); });
  return nodes;
}

}  // namespace clothbake
