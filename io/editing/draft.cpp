#include "io/editing/draft.h"

#include "core/base/error.h"
#include "io/gltf/write/add_attribute.h"

namespace clothbake {

Json draft_json(const Draft& draft, PacketWriter& packet) {
  Json layers = Json::array();
  for (const auto& [attribute, node, channels, values] : draft.layers) {
    layers.push_back({{"attribute", attribute},
                      {"node", node},
                      {"channels", channels},
                      {"values", packet.add("Float32", values)}});
  }
  return {{"text", draft.text}, {"layers", layers}};
}

Index read_mesh_node(const Json& number, const Scene& scene) {
  const auto found = std::ranges::find(scene.mesh_nodes, number.get<std::size_t>());
  if (found == scene.mesh_nodes.end()) fail(Fault::kUsage, "the model has no such mesh");
  return *found;
}

Draft read_draft(const PacketReader& packet, const Scene& scene) {
  const Json& json = packet.json().at("draft");
  Draft draft{json.at("text")};
  for (const Json& each : json.at("layers")) {
    PaintLayer layer{each.at("attribute"), read_mesh_node(each.at("node"), scene),
                     each.at("channels"), packet.floats(each.at("values"))};
    gltf::check_attribute_name(layer.attribute);
    const auto disagrees = [&](const PaintLayer& other) {
      return other.attribute == layer.attribute && other.channels != layer.channels;
    };
    if ((layer.channels != 1 && layer.channels != 2) ||
        layer.values.size() != layer.channels * vertex_count(mesh_of(scene, layer.node)) ||
        std::ranges::any_of(layer.values, [](float value) { return std::isnan(value); }) ||
        std::ranges::any_of(draft.layers, disagrees)) {
      fail(Fault::kUsage, "the painted map {} does not fit the model", layer.attribute);
    }
    draft.layers.push_back(std::move(layer));
  }
  return draft;
}

}  // namespace clothbake
