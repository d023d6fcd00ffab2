#include "io/report/inspection.h"

#include <algorithm>

#include "core/analysis/map_query.h"
#include "core/autosetup/garment_detection.h"
#include "core/base/numbers.h"
#include "core/retarget/humanoid.h"
#include "core/scene/bones.h"
#include "core/skin/bind_shape.h"
#include "io/report/inspection_text.h"

namespace clothbake {
namespace {

/// Returns `value` with a float's precision. JSON has no infinity, so that becomes a string.
Report number_json(double value) {
  const std::string text = fmt::format("{}", to_float(value) + 0.0F);
  return std::isfinite(to_float(value)) ? Report(parse_number<double>(text).value_or(0))
                                        : Report(text);
}

Report vector_json(const DVec3& vector) {
  return {number_json(vector.x), number_json(vector.y), number_json(vector.z)};
}

Report bounds_json(const Bounds& bounds) {
  return diagonal(bounds) == 0 && bounds.min != bounds.max
             ? Report()
             : Report{{"min", vector_json(bounds.min)}, {"max", vector_json(bounds.max)}};
}

Report joint_above(const Scene& scene, const std::vector<bool>& is_joint, Index node) {
  node = carrying_joint(scene, is_joint, node);
  return node == kNoIndex ? Report() : Report(scene.nodes[node].name);
}

Report mesh_json(const Scene& scene, Index node, double metres_per_unit) {
  const Mesh& mesh = mesh_of(scene, node);
  const Shape shape = bind_shape(scene, node, metres_per_unit);
  const bool is_skinned = scene.nodes[node].skin != kNoIndex;
  Report json{{"name", scene.nodes[node].name},
              {"vertices", vertex_count(mesh)},
              {"triangles", mesh.triangles.size()},
              {"skinned", is_skinned},
              {"carried_by", is_skinned ? Report() : joint_above(scene, joint_flags(scene), node)},
              {"morph_targets", mesh.morph_targets.size()},
              {"bounds", bounds_json(bounds_of(shape.positions))},
              {"primitives", Report::array()},
              {"attributes", Report::array()}};
  if (!mesh.control_points.empty()) json["control_points"] = mesh.control_point_count;
  for (const Primitive& primitive : mesh.primitives) {
    json["primitives"].push_back(
        {{"material", primitive.material},
         {"vertices", primitive.vertex_count},
         {"triangles", primitive.triangle_count},
         {"bounds", bounds_json(bounds_of(vertices_of(shape.positions, primitive)))}});
  }
  for (const Attribute& attribute : mesh.attributes) {
    const Summary summary = summarise(attribute.values);
    json["attributes"].push_back({{"name", attribute.name},
                                  {"channels", attribute.channels},
                                  {"min", number_json(summary.min)},
                                  {"max", number_json(summary.max)}});
  }
  return json;
}

/// Lists the bones depth first, so that each bone's descendants follow it.
Report bones_json(const Scene& scene, double metres_per_unit) {
  const std::vector<bool> is_joint = joint_flags(scene);
  const std::vector<Matrix> pose = bind_pose(scene);
  std::vector<std::vector<Index>> children(scene.nodes.size());
  std::vector<std::pair<Index, int>> waiting;
  for (auto node = static_cast<Index>(scene.nodes.size()); node-- > 0;) {
    if (scene.nodes[node].parent == kNoIndex) {
      waiting.emplace_back(node, 0);
    } else {
      children[scene.nodes[node].parent].push_back(node);
    }
  }
  std::map<Index, std::string> human_names;
  for (const Humanoid& humanoid : find_humanoids(scene)) {
    for (const auto& [name, node] : humanoid.bones) human_names[node] = name;
  }
  Report bones = Report::array();
  while (!waiting.empty()) {
    const auto [node, depth] = waiting.back();
    waiting.pop_back();
    for (const Index child : children[node]) {
      waiting.emplace_back(child, depth + (is_joint[node] ? 1 : 0));
    }
    if (!is_joint[node]) continue;
    bones.push_back({{"name", scene.nodes[node].name},
                     {"parent", joint_above(scene, is_joint, scene.nodes[node].parent)},
                     {"depth", depth},
                     {"position", vector_json(pose[node][3] * metres_per_unit)}});
    if (human_names.contains(node)) bones.back()["human"] = human_names[node];
  }
  return bones;
}

Report query_json(const Scene& scene, const MapQuery& map, std::span<const MeshValues> selections) {
  Report meshes = Report::array();
  for (const auto& [node, values] : map.meshes) {
    const auto selection = std::ranges::find(selections, node, &MeshValues::node);
    const Summary summary =
        selection == selections.end() ? summarise(values) : summarise(values, selection->values);
    if (summary.count == 0) continue;
    meshes.push_back({{"name", scene.nodes[node].name},
                      {"vertices", summary.count},
                      {"min", number_json(summary.min)},
                      {"mean", number_json(summary.mean)},
                      {"max", number_json(summary.max)}});
  }
  return {{"name", map.name}, {"meshes", meshes}};
}

}  // namespace

std::string inspection(const Scene& scene, const BakeSettings& settings,
                       const std::optional<MapSpec>& selection, Notation notation,
                       Warnings& warnings) {
  return inspection(scene, settings, selection, {}, notation, warnings);
}

std::string inspection(const Scene& scene, const BakeSettings& settings,
                       const std::optional<MapSpec>& selection, std::span<const BoneMatch> matches,
                       Notation notation, Warnings& warnings) {
  Report report{{"version", 1}};
  for (const char* list :
       {"meshes", "bones", "clips", "lods", "likely_garments", "maps", "coefficients", "matches"}) {
    report[list] = Report::array();
  }
  const std::vector<Index> nodes = chosen_nodes(scene, settings);
  for (const Index node : nodes) {
    report["meshes"].push_back(mesh_json(scene, node, settings.metres_per_unit));
  }
  report["bones"] = bones_json(scene, settings.metres_per_unit);
  for (const auto& [file, pairs] : matches) {
    for (const auto& [node, follows] : pairs) {
      report["matches"].push_back(
          {{"file", file}, {"bone", scene.nodes[node].name}, {"follows", follows}});
    }
  }
  for (const Clip& clip : scene.clips) {
    report["clips"].push_back({{"name", clip.name}, {"duration", number_json(clip.duration)}});
    if (clip.fps) report["clips"].back()["fps"] = number_json(*clip.fps);
  }
  for (const LevelGroup& group : scene.level_groups) {
    report["lods"].push_back(
        {{"levels", node_names(scene, group.nodes)}, {"declared", group.is_declared}});
  }
  for (const auto& [cloth, reason] :
       find_garments(scene, find_loose_parts(scene, settings.metres_per_unit))) {
    report["likely_garments"].push_back({{"cloth", cloth}, {"reason", reason}});
  }

  std::vector<MeshValues> selections;
  if (selection) {
    selections = compute_on_nodes(map_context(scene, settings, warnings), *selection, nodes);
  }
  for (const std::string& name : queryable_maps(settings)) {
    report[settings.maps.contains(name) ? "maps" : "coefficients"].push_back(
        query_json(scene, query_map(scene, settings, name, warnings), selections));
  }
  return notation == Notation::kJson
             ? printable_json(report.dump(2, ' ', false, Report::error_handler_t::replace)) + '\n'
             : inspection_text(report);
}

}  // namespace clothbake
