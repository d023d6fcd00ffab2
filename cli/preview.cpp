#include "cli/preview.h"

#include <algorithm>

#include "cli/bake.h"
#include "cli/log.h"
#include "cli/mask.h"
#include "cli/publish.h"
#include "core/bake/survey.h"
#include "core/draw/map_picture.h"
#include "core/scene/bones.h"
#include "io/files/extensions.h"
#include "io/files/images.h"

namespace clothbake {
namespace {

/// The bones of all the bone masks among `maps`; empty if there are none.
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

void show_map(const JobArguments& arguments, const std::string& name) {
  Warnings warnings;
  Job job = load_job(arguments, warnings, [](const Spec& spec) {
    for (const Path& path : spec.previews) choose_by_extension(path, {".png"});
  });
  const Scene& scene = job.character.scene;
  BakeSettings& settings = job.spec.settings;
  if (has_attribute(scene, name)) {
    settings.maps.try_emplace(name, MapSpec{.source = AttributeSource{name}, .place = "--show"});
  }

  Survey map = survey(scene, settings, name, warnings);
  const auto is_used = [&](const MeshValues& mesh) {
    return std::ranges::count(map.users, mesh.node) > 0;
  };
  if (std::ranges::any_of(map.meshes, is_used)) std::erase_if(map.meshes, std::not_fn(is_used));
  check_outputs(job.spec.previews, job);
  const Bytes png = encode_png(draw_map(
      scene, {name, chosen_nodes(scene, settings), map.meshes, bones_in(scene, map.maps)}));
  log_warnings(warnings);
  publish(job.spec.previews, png);
}

}  // namespace

void preview(const PreviewArguments& arguments) {
  const bool has_bones = std::ranges::any_of(
      arguments.job.flags, [](const Override& flag) { return flag.path.starts_with("maps."); });
  if (arguments.show || has_bones) {
    return show_map(arguments.job, arguments.show.value_or(kBonesMap));
  }
  bake(arguments.job, Caches::kLeftOut);
}

}  // namespace clothbake
