#include "io/pipeline/load_garments.h"

#include "core/autosetup/garment_detection.h"
#include "core/base/names.h"
#include "core/binding/dressing.h"
#include "io/formats/reader_registry.h"
#include "io/gltf/write/encode_scene.h"
#include "io/platform/text_encoding.h"

namespace clothbake {
namespace {

/// Names a glTF's nameless mesh nodes after its file.
void name_after_file(const Path& file, Character& garment) {
  for (const Index node : garment.scene.mesh_nodes) {
    if (!garment.document->model.nodes[node].name.empty()) continue;
    const Index parent = garment.scene.nodes[node].parent;
    const bool has_named_parent =
        parent != kNoIndex && !garment.document->model.nodes[parent].name.empty();
    garment.scene.nodes[node].name =
        has_named_parent ? other_name(garment.scene, node) : as_utf8(file.stem().string());
  }
}

}  // namespace

std::vector<Index> uncarried_cloth(const JobRequest& request, const Job& job) {
  const Scene& scene = job.character.scene;
  std::vector<std::string> names;
  for (const std::string& name : request.cloths) {
    names.insert(names.end(), {name, name.substr(0, name.rfind(':'))});
  }
  for (const ClothSettings& cloth : job.spec.settings.cloths) {
    names.insert(names.end(), cloth.meshes.begin(), cloth.meshes.end());
  }
  std::vector<Index> nodes;
  for (const Index node : scene.mesh_nodes) {
    const std::string& own = scene.nodes[node].name;
    const auto names_it = [&](const std::string& name) {
      return matches(name, own) || name == other_name(scene, node);
    };
    const bool is_cloth =
        std::ranges::any_of(names, names_it) || (job.spec.finds_garments && sounds_like_cloth(own));
    if (is_cloth && is_uncarried(scene, node)) nodes.push_back(node);
  }
  return nodes;
}

std::vector<Index> load_garments(const JobRequest& request, const ReadOptions& options,
                                 std::vector<Clip> replaced_clips, Job& job, Warnings& warnings) {
  const std::vector<Index> uncarried = uncarried_cloth(request, job);
  if (uncarried.empty() && job.spec.garments.empty()) return {};
  Character& character = job.character;
  GarmentBinder binder(character.scene, std::move(replaced_clips),
                       job.spec.settings.metres_per_unit);
  if (const std::vector<BoundMesh> own = binder.bind_uncarried(uncarried, warnings); !own.empty()) {
    character.document =
        gltf::with_bound_meshes(character.document, character.scene, own, *character.document);
  }
  std::vector<Index> added;
  for (const GarmentFile& each : job.spec.garments) {
    const std::string name = each.file.string();
    Character garment = read_character(each.file, warnings, {options.allowed_folders});
    name_after_file(each.file, garment);
    Warnings own;
    const std::vector<BoundMesh> meshes =
        within(name, [&] { return binder.add(garment.scene, each.fit, own); });
    for (const std::string& note : own.take_notes()) warnings.note("{}: {}", name, note);
    for (const std::string& message : own.take()) warnings.add("{}: {}", name, message);
    character.document =
        gltf::with_bound_meshes(character.document, character.scene, meshes, *garment.document);
    std::ranges::move(garment.files, std::back_inserter(character.files));
    for (const BoundMesh& mesh : meshes) added.push_back(mesh.node);
  }
  return added;
}

}  // namespace clothbake
