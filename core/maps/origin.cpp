#include "core/maps/origin.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/maps/painted.h"
#include "core/scene/levels.h"

namespace clothbake {
namespace {

/// The meshes that have a source, and how to speak of it.
struct Holders {
  std::vector<Index> nodes;
  std::string what = "map";
};

bool has_vertices(const Mesh& mesh, const VertexSource& list) {
  if (list.primitive && *list.primitive >= mesh.primitives.size()) return false;
  const std::size_t count =
      list.primitive ? mesh.primitives[*list.primitive].vertex_count : vertex_count(mesh);
  return std::ranges::all_of(list.vertices, [&](Index vertex) { return vertex < count; });
}

Holders holders_of(const MapSpec& map, const Scene& scene, const MapUse& use) {
  Holders holders{map.mesh.empty() ? scene.mesh_nodes
                                   : find_mesh_nodes(scene, std::array{map.mesh})};
  const auto keep_with_attribute = [&](const std::string& name) {
    holders.what = "attribute " + in_quotes(name);
    std::erase_if(holders.nodes, [&](Index node) {
      return find_attribute(mesh_of(scene, node), name) == nullptr;
    });
  };
  if (const auto* painted = std::get_if<AttributeSource>(&map.source)) {
    keep_with_attribute(attribute_name(scene, *painted));
  } else if (const auto* texture = std::get_if<TextureSource>(&map.source)) {
    keep_with_attribute(uv_name(texture->uv));
  } else if (const auto* listing = std::get_if<TableSource>(&map.source)) {
    holders.what = "rows in " + listing->table.name;
    std::erase_if(holders.nodes,
                  [&](Index node) { return !lists_node(listing->table.get(), scene, node); });
  } else if (const auto* list = std::get_if<VertexSource>(&map.source);
             list != nullptr && map.mesh.empty()) {
    holders.nodes = finest_levels(scene, map.model ? scene.mesh_nodes : use.nodes);
    const auto is_too_small = [&](Index node) {
      return !has_vertices(mesh_of(scene, node), *list);
    };
    if (!use.is_required && !std::ranges::all_of(holders.nodes, is_too_small))
      std::erase_if(holders.nodes, is_too_small);
  }
  return holders;
}

}  // namespace

std::optional<Site> find_origin(const MapSpec& map, const Site& here, const MapUse& use) {
  const Scene& scene = map.model ? map.model->get() : *here.scene;
  const auto [holders, what] = holders_of(map, scene, use);
  if (const std::optional<Index> node = counterpart(here, scene, holders))
    return Site{&scene, *node};

  // Names may differ, where the user has pointed at one mesh and there is one that it can be for.
  const std::vector<Index> finest = finest_levels(scene, holders);
  const bool is_meant =
      use.is_required || (map.model && finest_levels(*here.scene, use.nodes).size() == 1);
  if ((map.model || !map.mesh.empty()) && finest.size() == 1 && is_meant)
    return Site{&scene, finest.front()};
  if (std::holds_alternative<BoneSource>(map.source) && map.mesh.empty()) {
    const auto is_in_profile = [&](Index node) {
      return counterpart({here.scene, node}, scene, holders).has_value();
    };
    if (std::ranges::any_of(here.scene->mesh_nodes, is_in_profile)) return here;
  } else if (!use.is_required && !holders.empty()) {
    return std::nullopt;
  }

  const std::string name = in_quotes(here.scene->nodes[here.node].name);
  if (map.model && !holders.empty()) {
    fail(Fault::kUsage, "{} has no mesh like {}; say with `mesh` which to take: {}",
         map.model->name, name, listed(node_names(scene, holders)));
  }
  fail(Fault::kUsage,
       "mesh {} has no {}; to carry it over from another mesh or file, name that with `mesh` or "
       "`model`",
       name, what);
}

}  // namespace clothbake
