#include "core/maps/source_mesh.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/maps/painted.h"
#include "core/scene/levels.h"
#include "core/scene/listing.h"

namespace clothbake {
namespace {

/// The mesh nodes that have a map's source, and what messages call that source.
struct Holders {
  std::vector<Index> nodes;
  std::string what = "map";
};

bool has_vertices(const Mesh& mesh, const VertexSource& list) {
  const std::vector<Primitive> primitives = listed_primitives(mesh);
  if (list.primitive && *list.primitive >= primitives.size()) return false;
  const std::size_t count =
      list.primitive ? primitives[*list.primitive].vertex_count : listed_count(mesh);
  return std::ranges::all_of(list.vertices, [&](Index vertex) { return vertex < count; });
}

/// Drops the LODs whose attribute exists but was never painted, so that they use a painted LOD's.
void drop_unpainted_levels(const Scene& scene, const std::string& name, std::vector<Index>& nodes) {
  std::vector<Index> painted = nodes;
  std::erase_if(painted, [&](Index node) {
    return is_all_zero(find_attribute(mesh_of(scene, node), name)->values);
  });
  std::erase_if(nodes, [&](Index node) {
    return counterpart({&scene, node}, scene, painted).value_or(node) != node;
  });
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
    drop_unpainted_levels(scene, attribute_name(scene, *painted), holders.nodes);
  } else if (const auto* texture = std::get_if<TextureSource>(&map.source)) {
    keep_with_attribute(uv_name(texture->uv));
  } else if (const auto* piece = std::get_if<PieceSource>(&map.source)) {
    if (piece->ends_at_uv_seams) keep_with_attribute(uv_name(piece->uv));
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
    if (!use.is_required && !std::ranges::all_of(holders.nodes, is_too_small)) {
      std::erase_if(holders.nodes, is_too_small);
    }
  }
  return holders;
}

}  // namespace

std::optional<MeshRef> find_origin(const MapSpec& map, const MeshRef& here, const MapUse& use,
                                   Warnings& warnings) {
  const Scene& scene = map.model ? map.model->get() : *here.scene;
  const Holders found = holders_of(map, scene, use);
  const std::vector<Index>& holders = found.nodes;
  if (const std::optional<Index> node = counterpart(here, scene, holders)) {
    return MeshRef{&scene, *node};
  }

  const std::string name = in_quotes(here.scene->nodes[here.node].name);
  // The names may differ if the user has pointed at one mesh and only one target is possible.
  const std::vector<Index> finest = finest_levels(scene, holders);
  const bool is_alone =
      use.is_required || (map.model && finest_levels(*here.scene, use.nodes).size() == 1);
  const bool is_pointed_at =
      !map.mesh.empty() || (map.model && !counterpart(here, scene, scene.mesh_nodes));
  // If the character has a mesh of the same name, the other file's only mesh is meant for that one.
  const auto is_there = [&](Index node) {
    return counterpart({here.scene, node}, scene, holders).has_value();
  };
  const bool is_for_another =
      map.mesh.empty() && std::ranges::any_of(here.scene->mesh_nodes, is_there);
  if (is_pointed_at && is_alone && finest.size() == 1 && !is_for_another) {
    if (map.mesh.empty()) {
      warnings.add("{} has no mesh {}, so its {} stands in for it",
                   map.model.value_or(Linked<Scene>()).name, name,
                   in_quotes(scene.nodes[finest.front()].name));
    }
    return MeshRef{&scene, finest.front()};
  }
  if (std::holds_alternative<BoneSource>(map.source) && map.mesh.empty()) {
    if (is_for_another) return here;
  } else if (!use.is_required && !holders.empty()) {
    return std::nullopt;
  }

  if (map.model && !holders.empty()) {
    fail(Fault::kUsage, "{} has nothing to read for mesh {}; say with `mesh` which to take: {}",
         map.model->name, name, listed(node_names(scene, holders)));
  }
  fail(Fault::kUsage,
       "mesh {} has no {}; to carry it over from another mesh or file, name that with `mesh` or "
       "`model`",
       name, found.what);
}

}  // namespace clothbake
