#include "io/pipeline/run_preview.h"

#include <algorithm>

#include "core/analysis/map_query.h"
#include "core/draw/map_picture.h"
#include "io/files/extensions.h"
#include "io/files/images.h"
#include "io/pipeline/commit_outputs.h"
#include "io/pipeline/run_bake.h"
#include "io/pipeline/run_mask.h"

namespace clothbake {
namespace {

void show_map(const JobRequest& request, const std::string& name, Diagnostics& diagnostics) {
  Warnings& warnings = diagnostics.warnings();
  Job job = load_job(request, diagnostics, [](const Spec& spec) {
    for (const Path& path : spec.previews) choose_by_extension(path, {".png"});
  });
  const Scene& scene = job.character.scene;
  BakeSettings& settings = job.spec.settings;
  if (has_attribute(scene, name)) {
    settings.maps.try_emplace(name, MapSpec{.source = AttributeSource{name}, .place = "--show"});
  }

  MapQuery map = query_map(scene, settings, name, warnings);
  const auto is_used = [&](const MeshValues& mesh) {
    return std::ranges::count(map.users, mesh.node) > 0;
  };
  if (std::ranges::any_of(map.meshes, is_used)) std::erase_if(map.meshes, std::not_fn(is_used));
  guard_outputs(job.spec.previews, job);
  const Bytes png = encode_png(draw_map(
      scene, {name, chosen_nodes(scene, settings), map.meshes, bones_in(scene, map.maps)}));
  diagnostics.flush();
  commit_outputs(job.spec.previews, png, diagnostics);
}

}  // namespace

void run_preview(const PreviewRequest& request, Diagnostics& diagnostics) {
  const bool has_bones = std::ranges::any_of(
      request.job.flags, [](const Override& flag) { return flag.path.starts_with("maps."); });
  if (request.show || has_bones) {
    return show_map(request.job, request.show.value_or(kBonesMap), diagnostics);
  }
  run_bake(request.job, diagnostics, {.draws_only = true});
}

}  // namespace clothbake
