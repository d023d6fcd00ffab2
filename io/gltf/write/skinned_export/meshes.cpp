#include "io/gltf/write/skinned_export/meshes.h"

#include "core/scene/resample.h"
#include "io/gltf/constants.h"
#include "io/gltf/document.h"
#include "io/gltf/write/encode_primitive.h"
#include "io/gltf/write/write_mesh.h"

namespace clothbake::gltf {
namespace {

void write_primitives(const Mesh& mesh, Index skin, Json& primitives, Assembler& out) {
  // A converted model's joint for vertices without weights is its last.
  const auto spare_joint = [&] {
    return static_cast<std::uint16_t>(out.json()["skins"][skin]["joints"].size() - 1);
  };
  for (std::size_t i = 0; i < mesh.primitives.size(); ++i) {
    if (mesh.primitives[i].triangle_count == 0) continue;
    Json primitive = primitive_json(mesh, mesh.primitives[i], out);
    if (skin != kNoIndex) {
      add_influences(mesh, mesh.primitives[i], spare_joint, out, primitive["attributes"]);
    }
    copy_members(primitives[i], {"material", "extras", "extensions"}, primitive);
    primitives[i] = std::move(primitive);
  }
}

/// Gives all of a primitive's morph targets the same attributes.
void even_out_targets(Json& primitive, OffsetWriter& offsets, const Json& json) {
  const Json& attributes = primitive["attributes"];
  const std::size_t count = json["accessors"][attributes["POSITION"].get<std::size_t>()]["count"];
  std::map<std::string, std::size_t> channels{{"POSITION", 3}};
  for (const Json& target : primitive["targets"]) {
    for (const auto& each : target.items()) {
      const Json& type = json["accessors"][each.value().get<std::size_t>()]["type"];
      for (std::size_t i = 1; i <= 4; ++i) {
        if (type == vector_type(i)) channels[each.key()] = i;
      }
    }
  }
  offsets.fill_gaps(primitive["targets"], channels, count);
}

void pad_weights(Json& holder, std::size_t count) {
  if (holder.contains("weights")) holder["weights"].get_ref<Json::array_t&>().resize(count, 0.0);
}

void name_targets(const ExportContext& context, const Morphs& morphs, std::size_t own, Json& mesh) {
  if (mesh.contains("extras") && !mesh["extras"].is_object()) return;
  Json& names = mesh["extras"]["targetNames"];
  if (!names.is_array() || names.size() != own) {
    names = Json::array();
    while (names.size() < own) names.push_back(std::to_string(names.size()));
  }
  const std::vector<FrameRef> frame_refs = frame_refs_of(context.takes);
  std::set<std::string> taken;
  for (const Json& name : names) taken.insert(name.is_string() ? name.get<std::string>() : "");
  for (const Target& target : morphs.targets) {
    add_target_name(target_name(target, names.size() - own, frame_refs, context.takes), taken,
                    names);
  }
  if (context.scene.skins.empty()) mesh["extras"][kClothOffsets] = true;
}

/// Removes the levels with no exported mesh from MSFT_lod. If the finest is one of them, the next
/// takes its place.
void trim_levels(const ExportContext& context, Index finest, Json& json) {
  const Json ids = member(member(member(json["nodes"][finest], "extensions"), "MSFT_lod"), "ids");
  const auto is_shown = [&](Index level) {
    return std::ranges::any_of(context.nodes, [&](Index node) {
      return common_ancestor(context.scene, node, level) == level;
    });
  };
  std::vector<Index> coarser;
  std::copy_if(ids.begin(), ids.end(), std::back_inserter(coarser), is_shown);
  if (ids.empty() || (is_shown(finest) && coarser.size() == ids.size())) return;
  json["nodes"][finest]["extensions"].erase("MSFT_lod");
  Index lead = finest;
  if (!is_shown(finest) && !coarser.empty()) {
    lead = coarser.front();
    coarser.erase(coarser.begin());
    for (const auto& [holders, list] : {std::pair("nodes", "children"), {"scenes", "nodes"}}) {
      for (Json& holder : json[holders]) {
        const Json& members = member(holder, list);
        if (std::count(members.begin(), members.end(), finest) > 0) holder[list].push_back(lead);
      }
    }
  }
  if (!coarser.empty()) json["nodes"][lead]["extensions"]["MSFT_lod"]["ids"] = coarser;
}

}  // namespace

bool is_refined(const ExportContext& context, Index node) {
  return vertex_count(mesh_of(context.scene, node)) !=
         vertex_count(mesh_of(context.source.scene, node));
}

Mesh kept_mesh(const ExportContext& context, Index node) {
  const Mesh& coarse = mesh_of(context.source.scene, node);
  if (!is_refined(context, node)) return coarse;
  return with_heaviest_influences(mesh_of(context.scene, node),
                                  std::max(coarse.influences_per_vertex, kInfluencesPerSet));
}

void rewrite_mesh(const Mesh& mesh, Index node, Index skin, Assembler& out) {
  write_primitives(mesh, skin, mesh_at(node, out.json())["primitives"], out);
}

void give_own_mesh(const ExportContext& context, Index node, Assembler& out) {
  Json& nodes = out.json()["nodes"];
  const auto shares_it = [&](const Json& other) {
    return member(other, "mesh") == nodes[node]["mesh"];
  };
  if (std::count_if(nodes.begin(), nodes.end(), shares_it) > 1) {
    nodes[node]["mesh"] = out.add("meshes", Json(mesh_at(node, out.json())));
  }
  if (is_refined(context, node)) {
    rewrite_mesh(kept_mesh(context, node), node, context.scene.nodes[node].skin, out);
  }
}

void append_targets(const ExportContext& context, Index node, std::span<const Segment> segments,
                    const Morphs& morphs, OffsetWriter& offsets, Assembler& out) {
  Json& mesh = mesh_at(node, out.json());
  const std::size_t own = context.scene.nodes[node].morph_weights.size();
  for (std::size_t i = 0; i < morphs.targets.size(); ++i) {
    for (const Segment& segment : segments) {
      mesh["primitives"][segment.primitive]["targets"][own + i]
          [kQuantityNames[static_cast<std::size_t>(segment.quantity)]] =
              offsets.add(morphs.targets[i], segment, 0.0F);
    }
  }
  drop_empty(mesh);
  for (Json& primitive : mesh["primitives"]) even_out_targets(primitive, offsets, out.json());
  name_targets(context, morphs, own, mesh);
  pad_weights(mesh, own + morphs.targets.size());
  pad_weights(out.json()["nodes"][node], own + morphs.targets.size());
}

void trim_meshes(const ExportContext& context, Json& json) {
  for (Index node = 0; node < context.scene.nodes.size() && node < json["nodes"].size(); ++node) {
    if (context.nodes.size() < context.scene.mesh_nodes.size()) trim_levels(context, node, json);
  }
  std::set<std::size_t> trimmed;
  for (const Index node : context.scene.mesh_nodes) {
    if (std::ranges::count(context.nodes, node) == 0) {
      for (const char* key : {"mesh", "skin", "weights"}) json["nodes"][node].erase(key);
      continue;
    }
    if (context.dropped_attributes.empty()) continue;
    if (!trimmed.insert(json["nodes"][node]["mesh"].get<std::size_t>()).second) continue;
    const auto drop = [&](Json& attributes) {
      drop_attributes(mesh_of(context.scene, node), context.dropped_attributes, attributes);
    };
    for (Json& primitive : mesh_at(node, json)["primitives"]) {
      drop(primitive["attributes"]);
      if (!primitive.contains("targets")) continue;
      std::for_each(primitive["targets"].begin(), primitive["targets"].end(), drop);
    }
  }
}

}  // namespace clothbake::gltf
