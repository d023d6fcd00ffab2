#include "io/sinks/compression_options.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/maps/references.h"

namespace clothbake {
namespace {

/// Returns whether the attribute is a UV set, which materials may need even if a map also reads it.
bool is_uv_set(const Scene& scene, const std::string& name) {
  return std::ranges::any_of(scene.meshes, [&](const Mesh& mesh) {
    const Attribute* own = find_attribute(mesh, name);
    return own != nullptr && (own->alias.empty() ? own->name : own->alias).starts_with("TEXCOORD_");
  });
}

}  // namespace

std::vector<std::string> dropped_attributes(const CompressionOptions& packing, const Scene& scene,
                                            const BakeSettings& settings) {
  std::vector<std::string> names;
  const std::vector<std::string> known = attribute_names(scene);
  for (const std::string& wanted : packing.dropped_attributes) {
    if (is_uv_set(scene, wanted)) {
      fail(Fault::kUsage, "--drop-attribute {}: UVs always stay, since materials need them",
           in_quotes(wanted));
    }
    if (has_attribute(scene, wanted)) {
      names.push_back(wanted);
      continue;
    }
    for (const std::size_t place : find_names(wanted, known, "attribute")) {
      names.push_back(known[place]);
    }
  }
  for (const MapSpec* map :
       packing.drops_paint ? maps_of(settings) : std::vector<const MapSpec*>()) {
    for (const MapSpec* part : ingredients(*map, settings.maps)) {
      const auto* paint = std::get_if<AttributeSource>(&part->source);
      if (paint != nullptr && !part->model) names.push_back(paint->name);
    }
  }
  std::erase_if(names,
                [&](const std::string& name) { return name.empty() || is_uv_set(scene, name); });
  return names;
}

}  // namespace clothbake
