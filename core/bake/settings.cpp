#include "core/bake/settings.h"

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

std::vector<Index> chosen_nodes(const Scene& scene, const BakeSettings& settings) {
  return settings.nodes.empty() ? scene.mesh_nodes : find_mesh_nodes(scene, settings.nodes);
}

}  // namespace clothbake
