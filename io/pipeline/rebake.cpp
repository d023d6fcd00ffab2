#include "io/pipeline/rebake.h"

#include "core/base/names.h"
#include "core/garment/vertex_parameters.h"
#include "core/scene/levels.h"
#include "io/gltf/write/skinned_export/earlier_cloth.h"

namespace clothbake {
namespace {

/// Returns the names of the character's own clips whose earlier cloth is not to be kept.
std::vector<std::string> replaced_clips(const Job& job) {
  std::vector<std::string> wanted = job.spec.settings.timing.clips;
  for (const ClipTable& table : job.spec.clip_tables) {
    if (job.spec.settings.timing.clips.empty()) {
      std::ranges::copy(table.names, std::back_inserter(wanted));
    }
  }
  if (job.spec.packing.drops_clips) return clip_names(job.character.scene);
  if (!job.spec.clip_files.empty()) return {};
  std::vector<std::string> names = clip_names(job.character.scene);
  std::erase_if(names, [&](const std::string& name) {
    return !wanted.empty() && !matches_any(wanted, name);
  });
  return names;
}

/// Returns the job's cloths that have the mesh at `node`, or another level of it.
std::vector<const ClothSettings*> cloths_on(const Job& job, Index node) {
  const Scene& scene = job.character.scene;
  const std::vector<Index> levels = levels_of(scene, node);
  std::vector<const ClothSettings*> found;
  for (const ClothSettings& cloth : job.spec.settings.cloths) {
    std::vector<Index> own = nodes_of(scene, cloth);
    if (!cloth.trims.empty()) {
      std::ranges::copy(find_mesh_nodes(scene, cloth.trims), std::back_inserter(own));
    }
    if (std::ranges::find_first_of(own, levels) != own.end()) found.push_back(&cloth);
  }
  return found;
}

void warn_of_lost_materials(const Character& character, Index node,
                            std::span<const ClothSettings* const> cloths, Warnings& warnings) {
  for (const std::string& material : gltf::materials_with_baked_cloth(character, node)) {
    const auto has_it = [&](const ClothSettings* cloth) {
      return cloth->materials.empty() || matches_any(cloth->materials, material);
    };
    if (std::ranges::any_of(cloths, has_it)) continue;
    warnings.add(
        "material {} of mesh {} loses the cloth of an earlier bake; make it cloth in this one too",
        in_quotes(material), in_quotes(character.scene.nodes[node].name));
  }
}

}  // namespace

void remove_earlier_cloth(const std::function<Job(Job, Warnings&)>& complete,
                          const ReadOptions& options, Job& job, Warnings& warnings) {
  const std::vector<Index> baked = gltf::nodes_with_baked_cloth(job.character);
  if (baked.empty()) return;
  const std::vector<std::string> clips = replaced_clips(job);
  // Which meshes are cloth is known only after the set-up, which must not see the earlier cloth.
  Job trial = job;
  trial.character = gltf::without_baked_cloth(job.character, baked, clips, options);
  const std::size_t own_nodes = trial.character.scene.nodes.size();
  Warnings unheard;
  trial = complete(std::move(trial), unheard);
  std::vector<Index> nodes;
  for (const Index node : baked) {
    const std::string& name = job.character.scene.nodes[node].name;
    const auto added = std::span(trial.character.scene.nodes).subspan(own_nodes);
    if (std::ranges::count(added, name + "_2", &Node::name) > 0) {
      warnings.add(
          "the character wears {} already, so there are two; to bake it again, name it with "
          "--cloth and leave --garment out",
          in_quotes(name));
    }
    const std::vector<const ClothSettings*> cloths = cloths_on(trial, node);
    if (cloths.empty()) continue;
    nodes.push_back(node);
    warnings.note("mesh {} has cloth from an earlier bake, which this one replaces",
                  in_quotes(name));
    warn_of_lost_materials(job.character, node, cloths, warnings);
  }
  if (!nodes.empty()) {
    job.character = gltf::without_baked_cloth(job.character, nodes, clips, options);
  }
}

}  // namespace clothbake
