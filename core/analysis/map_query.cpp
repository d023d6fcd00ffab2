#include "core/analysis/map_query.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/garment/skin_overrides.h"
#include "core/garment/vertex_parameters.h"
#include "core/maps/references.h"
#include "core/scene/bones.h"

namespace clothbake {
namespace {

constexpr std::string_view kRest = "rest";
constexpr float kNoValue = std::numeric_limits<float>::quiet_NaN();

void add_ingredients(const std::optional<MapSpec>& map, const NamedMaps& named, MapQuery& result) {
  if (map) std::ranges::copy(ingredients(*map, named), std::back_inserter(result.maps));
}

bool any_uses(std::span<const MapSpec* const> maps, const MapSpec& wanted, const NamedMaps& named) {
  return std::ranges::any_of(maps, [&](const MapSpec* map) {
    return std::ranges::count(ingredients(*map, named), &wanted) > 0;
  });
}

/// Writes `compute(maps, coefficients)` over the vertices of each of the cloth's garments.
template <class Compute>
void overwrite_garments(const MapContext& context, const ClothSettings& cloth, bool region_only,
                        MapQuery& result, const Compute& compute) {
  for (const Index node : nodes_of(context.scene, cloth)) {
    const auto mesh = std::ranges::find(result.meshes, node, &MeshValues::node);
    if (mesh == result.meshes.end()) continue;
    MapEvaluator maps = garment_maps(context, cloth, node);
    const ForCoefficients<WeightMap> coefficients =
        compute_coefficients(cloth, maps, context.warnings);
    const WeightMap values = compute(maps, coefficients);
    const std::vector<bool> in_region = garment_vertices(maps.welded_mesh(), coefficients[kRegion]);
    const std::vector<bool> in_primitives =
        garment_vertices(maps.welded_mesh(), WeightMap(values.size(), 1.0F));
    for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
      const bool fills_gap =
          !region_only && in_primitives[vertex] && std::isnan(mesh->values[vertex]);
      if (in_region[vertex] || fills_gap) mesh->values[vertex] = values[vertex];
    }
    result.users.push_back(node);
  }
}

/// Evaluates a named map on the chosen nodes. On a garment that uses the map, the values are those
/// that the garment sees.
void query_named_map(const MapContext& context, const BakeSettings& settings, const MapSpec& map,
                     MapQuery& result) {
  result.meshes = compute_on_nodes(context, map, chosen_nodes(context.scene, settings));
  result.maps = ingredients(map, settings.maps);
  for (const ClothSettings& cloth : settings.cloths) {
    if (!any_uses(maps_of(cloth), map, settings.maps)) continue;
    overwrite_garments(context, cloth, true, result,
                       [&](MapEvaluator& maps, const auto&) { return maps.compute(map); });
  }
  for (const SkinSettings& skin : settings.skins) {
    if (!skin.rest || !any_uses(std::array{&*skin.rest}, map, settings.maps)) continue;
    std::ranges::copy(find_mesh_nodes(context.scene, skin.meshes),
                      std::back_inserter(result.users));
  }
}

void query_coefficient(const MapContext& context, const BakeSettings& settings, std::size_t index,
                       MapQuery& result) {
  for (const Index node : chosen_nodes(context.scene, settings)) {
    result.meshes.push_back(
        {node, WeightMap(vertex_count(mesh_of(context.scene, node)), kNoValue)});
  }
  for (const ClothSettings& cloth : settings.cloths) {
    overwrite_garments(context, cloth, index != kRegion, result,
                       [&](MapEvaluator&, const auto& values) { return values[index]; });
    add_ingredients(cloth.coefficients[index], settings.maps, result);
  }
  std::erase_if(result.meshes, [&](const MeshValues& mesh) {
    return std::ranges::count(result.users, mesh.node) == 0;
  });
}

void query_rest(const MapContext& context, const BakeSettings& settings, MapQuery& result) {
  const std::unique_ptr<const Scene> rigged = apply_skin_settings(context, settings.skins);
  for (const Index node : chosen_nodes(context.scene, settings)) {
    const WeightMap& weights = mesh_of(*rigged, node).rest_weights;
    if (weights.empty()) continue;
    result.meshes.push_back({node, weights});
    result.users.push_back(node);
  }
  for (const SkinSettings& skin : settings.skins) add_ingredients(skin.rest, settings.maps, result);
}

}  // namespace

std::vector<std::string> queryable_maps(const BakeSettings& settings) {
  std::vector<std::string> names;
  for (const auto& [name, map] : settings.maps) names.push_back(name);
  const auto add = [&](std::string_view name) {
    if (std::ranges::count(names, name) == 0) names.emplace_back(name);
  };
  for (const Coefficient& coefficient : kCoefficients) {
    if (!settings.cloths.empty()) add(coefficient.name);
  }
  for (const SkinSettings& skin : settings.skins) {
    if (skin.rest) add(kRest);
  }
  return names;
}

MapQuery query_map(const Scene& scene, const BakeSettings& settings, const std::string& name,
                   Warnings& warnings) {
  if (const std::vector<std::string> names = queryable_maps(settings);
      std::ranges::count(names, name) == 0) {
    fail(Fault::kUsage, "no map or coefficient named {}; {}", in_quotes(name),
         suggestion(name, names));
  }
  const MapContext context = map_context(scene, settings, warnings);
  MapQuery result{.name = name};
  if (const auto map = settings.maps.find(name); map != settings.maps.end()) {
    query_named_map(context, settings, map->second, result);
  } else if (name == kRest) {
    query_rest(context, settings, result);
  } else {
    const auto* const coefficient = std::ranges::find(kCoefficients, name, &Coefficient::name);
    query_coefficient(context, settings,
                      static_cast<std::size_t>(coefficient - kCoefficients.begin()), result);
  }

  return result;
}

BoneSet bones_in(const Scene& scene, std::span<const MapSpec* const> maps) {
  BoneSet all;
  for (const MapSpec* map : maps) {
    const auto* source = std::get_if<BoneSource>(&map->source);
    if (source == nullptr) continue;
    all.resize(scene.nodes.size());
    const Scene& own = map->model ? map->model->get() : scene;
    const BoneSet chosen = choose_bones(own, *source);
    const std::vector<std::string> names = bone_names(own, chosen);
    for (Index node = 0; node < all.size(); ++node) {
      const bool is_chosen =
          map->model ? std::ranges::count(names, bare_name(scene.nodes[node].name), bare_name) > 0
                     : chosen[node];
      if (is_chosen) all[node] = true;
    }
  }
  return all;
}

Summary summarise(std::span<const float> values, std::span<const float> selection) {
  Summary summary;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (std::isnan(values[i]) || (!selection.empty() && selection[i] < 0.5F)) continue;
    if (summary.count++ == 0) summary.min = summary.max = values[i];
    summary.min = std::min<double>(summary.min, values[i]);
    summary.max = std::max<double>(summary.max, values[i]);
    summary.mean += values[i];
  }
  if (summary.count > 0) summary.mean /= static_cast<double>(summary.count);
  return summary;
}

}  // namespace clothbake
