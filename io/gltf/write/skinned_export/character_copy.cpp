#include "io/gltf/write/skinned_export/character_copy.h"

#include "core/base/names.h"
#include "core/pack/weight_track.h"
#include "io/gltf/constants.h"
#include "io/gltf/vrm.h"
#include "io/gltf/write/copy_document.h"
#include "io/gltf/write/skinned_export/meshes.h"

namespace clothbake::gltf {
namespace {

/// Warns if the input mesh has more morph targets, or bones per vertex, than some players support.
void remark_on_mesh(const ExportContext& context, Index node, Warnings& warnings) {
  const Mesh& mesh = mesh_of(context.source.scene, node);
  if (mesh.morph_targets.size() > context.packing.max_targets) {
    warnings.add("{} has {} morph targets of its own, which is past the limit of {}",
                 mesh_in(context, node), mesh.morph_targets.size(), context.packing.max_targets);
  }
  const auto has_many = [&](std::size_t vertex) {
    const auto counts = [](const Influence& each) { return each.weight > 0; };
    return std::cmp_greater(std::ranges::count_if(influences_of(mesh, vertex), counts),
                            kInfluencesPerSet);
  };
  for (std::size_t vertex = 0; vertex < vertex_count(mesh); ++vertex) {
    if (!has_many(vertex)) continue;
    return warnings.note(
        "{} has more than four bones to a vertex; players that use only four, such as three.js, "
        "will show it and its cloth elsewhere",
        mesh_in(context, node));
  }
}

/// Returns for each of the avatar's springs whether much of what it swings is now baked cloth.
std::vector<bool> baked_springs(const ExportContext& context, const BakedVertices& baked) {
  constexpr double kLeastBakedShare = 0.1;
  const Scene& scene = context.source.scene;
  std::vector<double> excess(scene.nodes.size(), 0.0);
  for (const auto& [node, is_baked] : baked) {
    const std::vector<Index> bones = palette_nodes(scene, node);
    const Mesh mesh = kept_mesh(context, node);
    for (std::size_t vertex = 0; vertex < is_baked.size(); ++vertex) {
      const double share = (is_baked[vertex] ? 1 : 0) - kLeastBakedShare;
      for_each_influence(mesh, bones.size(), vertex, [&](Index entry, double weight) {
        excess[bones[entry]] += weight * share;
      });
    }
  }
  std::vector<bool> is_dropped;
  for (const SpringChain& chain : scene.avatar.springs) {
    double sum = 0.0;
    for (const Index node : chain) sum += excess[node];
    is_dropped.push_back(sum > 0);
  }
  return is_dropped;
}

}  // namespace

void begin_character(const ExportContext& context, const Document& document, Builder& builder,
                     Warnings& warnings) {
  for (const Index node : context.nodes) remark_on_mesh(context, node, warnings);
  copy_document(document, Images::kEmbedded, builder, warnings);
  copy_members(asset_json(), {"generator"}, builder.json()["asset"]);
  if (context.packing.uses_meshopt) builder.compress();
  if (std::ranges::any_of(context.takes, is_partial)) {
    warnings.note("{} keeps its clips whole; they have cloth only in the part that is baked",
                  context.path.string());
  }
}

void end_character(const ExportContext& context, const BakedVertices& baked, Json& json) {
  trim_meshes(context, json);
  drop_springs(baked_springs(context, baked), json);
  mend_avatar(json);
}

void warn_of_lost_cloth(const ExportContext& context, std::span<const std::string> clips,
                        Warnings& warnings) {
  if (clips.empty()) return;
  warnings.add(
      "{}: the input's cloth bones are replaced, so clip {} loses its cloth; bake it too, with "
      "--clip",
      context.path.string(), listed(clips));
}

std::vector<std::string> clips_with_earlier_bones(const ExportContext& context) {
  std::vector<std::string> names = context.source.earlier_bones.clips;
  std::erase_if(names, [&](const std::string& name) {
    return context.packing.drops_clips || std::ranges::count(context.takes, name, &Take::name) > 0;
  });
  return names;
}

std::string mesh_in(const ExportContext& context, Index node) {
  return fmt::format("{}: mesh {}", context.path.string(),
                     in_quotes(context.scene.nodes[node].name));
}

}  // namespace clothbake::gltf
