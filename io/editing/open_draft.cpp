#include "io/editing/open_draft.h"

#include "core/autosetup/unit_detection.h"
#include "core/base/names.h"
#include "core/garment/vertex_parameters.h"
#include "io/editing/save_draft.h"
#include "io/editing/spec_edits.h"
#include "io/files/extensions.h"
#include "io/files/input.h"
#include "io/pipeline/load_garments.h"
#include "io/spec/values.h"

namespace clothbake {
namespace {

/// Returns `path` as a spec at `spec` must name it.
std::string from_spec(const Path& path, const Path& spec) {
  std::error_code error;
  if (path.is_absolute()) return path.generic_string();
  return proximate(absolute(path, error), absolute(spec, error).parent_path(), error)
      .generic_string();
}

/// Writes the flags that change a bake's result into the spec.
std::string with_flags(std::string text, const JobRequest& request) {
  for (auto [path, setting] : request.flags) {
    const std::string key = path.substr(path.find('.') + 1);
    if (key == "anim" || key == "garment" || key == "bone_map") {
      List files;
      for (const Path& each : as_paths(setting)) {
        files.items.push_back({.value = from_spec(each, *request.spec)});
      }
      setting.value = key == "bone_map" ? files.items.back().value : files;
    } else if (key != "retarget" && key != "scene" && key != "metres_per_unit") {
      continue;
    }
    text = with_value(std::move(text), {"bake", key}, setting);
  }
  return text;
}

std::vector<std::string> models_beside(const Path& input, const Path& spec) {
  std::vector<std::string> names;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(
           input.parent_path().empty() ? "." : input.parent_path(), error)) {
    const Path name = entry.path().filename();
    if (has_extension(name, {".glb", ".gltf", ".vrm", ".fbx"}) &&
        !has_extension(name, {".paint.glb"}) && name != input.filename()) {
      names.push_back(from_spec(input.parent_path() / name, spec));
    }
  }
  std::ranges::sort(names);
  return names;
}

/// Returns the files that a spec names other than for its maps.
std::vector<Path> other_files(const Spec& spec) {
  std::vector<Path> files = files_of(spec.report_paths);
  for (const std::vector<Path>* list : {&spec.outputs, &spec.previews, &spec.clip_files}) {
    files.insert(files.end(), list->begin(), list->end());
  }
  for (const GarmentFile& each : spec.garments) files.push_back(each.file);
  files.push_back(spec.bone_map);
  return files;
}

/// Reads the spec, and the settings of each of its `[[clip]]` tables, which may name further files.
std::pair<Setting, Spec> read_whole_spec(const Path& path, const std::string& text,
                                         const AssetCache& assets) {
  Setting tree = parse_toml(text, path.string());
  Spec spec = read_spec(tree, assets);
  for (const ClipTable& table : spec.clip_tables) {
    if (!spec.settings.cloths.empty()) read_spec(overridden(tree, table.overrides), assets);
  }
  return {std::move(tree), std::move(spec)};
}

void open_paint(const Path& spec, std::span<const PaintUse> uses, OpenDraft& open,
                Warnings& warnings) {
  const Path file = spec.parent_path() / (uses.empty() ? paint_name(spec) : uses.front().file);
  if (uses.empty() && !is_paint_file(file)) return;
  const Job& job = open.job;
  open.draft.layers =
      read_paint(job.spec.assets.model(file), job.character.scene, job.spec.settings, warnings);
  for (const PaintLayer& each : open.draft.layers) open.spare_attributes.insert(each.attribute);
  for (const PaintUse& use : uses) open.spare_attributes.erase(use.attribute);
}

bool is_named_as_cloth(const Scene& scene, const Spec& spec, Index node) {
  return std::ranges::any_of(spec.settings.cloths, [&](const ClothSettings& cloth) {
    return std::ranges::count(nodes_of(scene, cloth), node) > 0;
  });
}

}  // namespace

std::unique_ptr<OpenDraft> open_draft(const JobRequest& request, Diagnostics& diagnostics) {
  const Path path = *request.spec;
  auto open = std::make_unique<OpenDraft>();
  open->revision = revision_on_disk(path);
  std::error_code error;
  const bool is_new = !exists(path, error);
  const std::string saved = is_new ? "" : read_text(path, kLargestSpec);

  JobRequest loading = request;
  if (is_new) loading.spec.reset();
  if (is_new && request.cloths.empty() && spec_without_input(loading).garments.empty()) {
    loading.flags.push_back({"bake.auto", {.value = true}});
  }
  Job& job = open->job = load_bake_job(loading, diagnostics, {});
  std::string text = job.automatic_spec.empty() ? saved : with_set_up(saved, job.automatic_spec);
  text = without_value(with_flags(std::move(text), request), {"bake", "auto"});
  if (job.spec.settings.cloths.empty() && !job.spec.names_units) {
    const double units = likely_metres_per_unit(character_size(job.character.scene));
    if (units != 1) {
      text = with_value(std::move(text), {"bake", "metres_per_unit"}, {.value = units});
    }
  }

  AssetCache& assets = job.spec.assets;
  open_paint(path, paint_uses(read_whole_spec(path, text, assets).first, paint_name(path)), *open,
             diagnostics.warnings());
  open->draft.text = with_paint_name(std::move(text), paint_name(path), paint_name(path));
  open->is_saved = !is_new && open->draft.text == saved;
  open->profiles = models_beside(request.input, path);

  std::vector<Path> allowed{path.parent_path() / paint_name(path)};
  for (const std::string& name : open->profiles) allowed.push_back(path.parent_path() / name);
  assets.restrict_to(allowed);
  std::tie(job.tree, job.spec) = read_whole_spec(path, open->draft.text, AssetCache(assets));
  job.automatic_spec.clear();
  open->unbound_cloth = uncarried_cloth({}, job);
  return open;
}

std::pair<Setting, Spec> read_draft_spec(const OpenDraft& open, const Path& path,
                                         const std::string& text) {
  auto found = read_whole_spec(path, text, open.job.spec.assets);
  if (other_files(found.second) != other_files(open.job.spec)) {
    fail(Fault::kUsage,
         "the editor cannot change which files the spec reads or writes; change that in {}",
         path.string());
  }
  const Scene& scene = open.job.character.scene;
  for (const Index node : open.job.added_meshes) {
    if (!is_named_as_cloth(scene, open.job.spec, node) ||
        is_named_as_cloth(scene, found.second, node)) {
      continue;
    }
    fail(Fault::kUsage,
         "{} is an added garment, and a bake would make it cloth again; to keep it skinned, set "
         "its max distance to 0",
         in_quotes(scene.nodes[node].name));
  }
  return found;
}

}  // namespace clothbake
