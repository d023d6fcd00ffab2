#include "io/editing/state_packets.h"

#include "core/analysis/map_query.h"
#include "core/garment/cloth_selection.h"
#include "core/garment/vertex_parameters.h"
#include "core/maps/painted.h"
#include "core/maps/selections.h"
#include "core/scene/bones.h"
#include "core/scene/levels.h"
#include "core/scene/listing.h"
#include "core/skin/bind_shape.h"
#include "io/report/settings_json.h"
#include "io/spec/values.h"
#include "io/viewer/mesh_packets.h"

namespace clothbake {
namespace {

Json bind_mesh_json(const WeldedMesh& welded, PacketWriter& packet) {
  const Mesh& mesh = mesh_of(welded);
  const bool has_uvs = find_attribute(mesh, uv_name(0)) != nullptr;
  const Vec3 axis = body_axis(welded);
  return {{"surface", surface_json(welded.scene, welded.node, packet)},
          {"positions", packet.add("Float32", welded.shape.positions)},
          {"normals", packet.add("Float32", welded.shape.normals)},
          {"points", packet.add("Uint32", welded.weld.point_of)},
          {"pieces", packet.add("Uint32", piece_labels(welded, {}))},
          {"islands", packet.add("Uint32", piece_labels(welded, {.ends_at_uv_seams = has_uvs}))},
          {"listed", packet.add("Uint32", listed_vertices(mesh))},
          {"axis", {axis.x, axis.y, axis.z}}};
}

Json skeleton_json(const Scene& scene, double metres_per_unit) {
  const std::vector<bool> is_joint = joint_flags(scene);
  const std::vector<Matrix> pose = bind_pose(scene);
  Json bones = Json::array();
  for (const Index node : scene.parents_first) {
    if (!is_joint[node]) continue;
    const Index parent = carrying_joint(scene, is_joint, scene.nodes[node].parent);
    const DVec4 place = pose[node][3] * metres_per_unit;
    bones.push_back({{"node", node},
                     {"name", scene.nodes[node].name},
                     {"parent", parent == kNoIndex ? Json() : Json(parent)},
                     {"place", {place.x, place.y, place.z}}});
  }
  return bones;
}

/// Holds a vertex's limits as the page draws them.
struct ShownLimits {
  Vec3 normal{0};
  float along = 0.0F;
  float across = 0.0F;
  float sphere_radius = 0.0F;
  float sphere_distance = 0.0F;
};
static_assert(sizeof(ShownLimits) == 7 * sizeof(float), "see FLOATS_IN_LIMITS in the page");

std::vector<ShownLimits> shown_limits(const ClothSelection& selection) {
  const auto& [settings, welded, drawn] = selection;
  const glm::dmat3 turn =
      glm::transpose(glm::inverse(glm::dmat3(bind_placement(welded.scene, welded.node))));
  std::vector<ShownLimits> shown(vertex_count(mesh_of(welded)));
  for (const auto& [vertex, particle] : drawn.bindings) {
    const Limits& own = drawn.limits[particle];
    if (is_pinned(own)) continue;
    shown[vertex] = {unit_or(turn * DVec3(drawn.mesh.shape.normals[particle]), {0, 1, 0}),
                     own.along, own.across, own.sphere_radius, own.sphere_distance};
  }
  return shown;
}

/// Returns the cloth's coefficients on one node. They are NaN where they do not apply.
Json coefficients_json(const MapContext& context, const ClothSettings& cloth, Index node,
                       PacketWriter& packet) {
  MapEvaluator maps = garment_maps(context, cloth, node);
  ForCoefficients<WeightMap> values = compute_coefficients(cloth, maps, context.warnings);
  const std::vector<bool> in_region = garment_vertices(maps.welded_mesh(), values[kRegion]);
  const std::vector<bool> in_primitives =
      garment_vertices(maps.welded_mesh(), WeightMap(in_region.size(), 1.0F));
  Json json;
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (std::size_t vertex = 0; vertex < in_region.size(); ++vertex) {
      if (!(i == kRegion ? in_primitives : in_region)[vertex]) {
        values[i][vertex] = std::numeric_limits<float>::quiet_NaN();
      }
    }
    json[kCoefficients[i].name] = packet.add("Float32", values[i]);
  }
  return json;
}

/// Returns, for each coefficient whose last stroke is the editor's, that stroke's place and
/// attribute.
Json own_strokes_json(const Setting& table, const ClothSettings& cloth,
                      std::span<const PaintUse> uses) {
  Json json = Json::object();
  for (std::size_t stroke = 0; stroke < cloth.strokes.size(); ++stroke) {
    const auto attribute_at = [&](std::string_view key) {
      const Setting* name = find_value(table, {"paint", stroke, std::string(key), "attribute"});
      const bool is_own =
          name != nullptr && std::ranges::count(uses, as_text(*name), &PaintUse::attribute) > 0;
      return is_own ? as_text(*name) : "";
    };
    for (std::size_t i = 0; i < kCoefficients.size(); ++i) {
      if (!cloth.strokes[stroke].coefficients[i]) continue;
      const std::string name(kCoefficients[i].name);
      json.erase(name);
      if (attribute_at(name).empty() || attribute_at(name) != attribute_at("where")) continue;
      json[name] = {{"stroke", stroke}, {"attribute", attribute_at(name)}};
    }
  }
  return json;
}

Json cloths_json(const Job& job, std::span<const PaintUse> uses, PacketWriter& packet,
                 Warnings& warnings) {
  const Scene& scene = job.character.scene;
  const std::vector<ClothSettings>& cloths = job.spec.settings.cloths;
  const MapContext context = map_context(scene, job.spec.settings, warnings);
  const std::vector<ClothSelection> selections = select_cloth(context, scene, {}, cloths);
  Json list = Json::array();
  for (const ClothSettings& cloth : cloths) {
    const Setting& table = *find_value(job.tree, {"cloth", list.size()});
    Json meshes = Json::array();
    const std::vector<Index> nodes = finest_levels(scene, nodes_of(scene, cloth));
    for (const Index node : nodes) {
      const auto selection = std::ranges::find_if(selections, [&](const ClothSelection& each) {
        return each.settings.place == cloth.place && each.welded.node == node;
      });
      meshes.push_back({{"node", node},
                        {"values", coefficients_json(context, cloth, node, packet)},
                        {"limits", packet.add("Float32", selection == selections.end()
                                                             ? std::vector<ShownLimits>()
                                                             : shown_limits(*selection))}});
    }
    const Setting* strokes = find_member(table, "paint");
    list.push_back({{"name", cloth.name.empty() ? scene.nodes[nodes.front()].name : cloth.name},
                    {"written", json_of(table)},
                    {"inForce", json_of(cloth)},
                    {"strokeCount", strokes == nullptr ? 0 : as_tables(*strokes).size()},
                    {"strokes", own_strokes_json(table, cloth, uses)},
                    {"meshes", meshes}});
  }
  return list;
}

Json shown_map_json(const Job& job, const std::string& name, PacketWriter& packet) {
  const Scene& scene = job.character.scene;
  Warnings unheard;  // A new map is 0 everywhere, and that is no fault yet.
  const MapQuery query = query_map(scene, job.spec.settings, name, unheard);
  Json json{{"name", name}, {"meshes", Json::array()}, {"bones", Json::array()}};
  for (const auto& [node, values] : query.meshes) {
    json["meshes"].push_back({{"node", node}, {"values", packet.add("Float32", values)}});
  }
  const BoneSet bones = bones_in(scene, query.maps);
  for (Index node = 0; node < bones.size(); ++node) {
    if (bones[node]) json["bones"].push_back(node);
  }
  return json;
}

}  // namespace

Json character_json(const Job& job, PacketWriter& packet, Warnings& warnings) {
  const Scene& scene = job.character.scene;
  const double metres_per_unit = job.spec.settings.metres_per_unit;
  Json json = materials_json(job.character, packet, warnings);
  json.update({{"meshes", Json::array()},
               {"bones", skeleton_json(scene, metres_per_unit)},
               {"clips", clip_names(scene)}});
  for (const Index node : scene.mesh_nodes) {
    if (mesh_of(scene, node).triangles.empty()) continue;
    json["meshes"].push_back(
        bind_mesh_json(make_welded_mesh(scene, node, {}, metres_per_unit), packet));
  }
  for (const auto& [name, fallback, lowest, highest] : kCoefficients) {
    json["ranges"][std::string(name)] = packet.add("Float32", std::array{lowest, highest});
  }
  return json;
}

Json evaluation_json(const Job& job, std::span<const PaintUse> uses, const std::string& shown,
                     PacketWriter& packet, Warnings& warnings) {
  const BakeSettings& settings = job.spec.settings;
  Json json{
      {"cloths", cloths_json(job, uses, packet, warnings)},
      {"maps", Json::array()},
      {"wind", json_of(settings.wind.value_or(Wind()))},
      {"hasWind", settings.wind.has_value()},
      {"skins", Json::array()},
      {"shownMap", settings.maps.contains(shown) ? shown_map_json(job, shown, packet) : Json()}};
  for (const auto& [name, map] : settings.maps) {
    const KeyPath path{"maps", name};
    const Json written = json_of(*find_value(job.tree, path));
    const auto use = std::ranges::find(uses, path, &PaintUse::path);
    // With a modifier, what is painted would not be what is shown.
    const bool is_painted = use != uses.end() && written.size() == 2;
    json["maps"].push_back({{"name", name},
                            {"written", written},
                            {"attribute", is_painted ? Json(use->attribute) : Json()}});
  }
  for (std::size_t i = 0; i < settings.skins.size(); ++i) {
    json["skins"].push_back(json_of(*find_value(job.tree, {"skin", i})));
  }
  return json;
}

}  // namespace clothbake
