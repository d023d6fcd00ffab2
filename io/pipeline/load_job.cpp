#include "io/pipeline/load_job.h"

#include <algorithm>

#include "core/autosetup/unit_detection.h"
#include "core/base/names.h"
#include "core/base/processor.h"
#include "core/garment/vertex_parameters.h"
#include "core/scene/levels.h"
#include "io/formats/clip_files.h"
#include "io/formats/reader_registry.h"
#include "io/pipeline/load_garments.h"
#include "io/pipeline/output_guard.h"
#include "io/pipeline/rebake.h"
#include "io/platform/cpu_quota.h"
#include "io/spec/read_bone_map.h"
#include "io/spec/spec_template.h"

namespace clothbake {
namespace {

std::vector<Override> overrides_of(const JobRequest& request) {
  std::vector<Override> overrides(request.assignments.size());
  std::ranges::transform(request.assignments, overrides.begin(), parse_override);
  overrides.insert(overrides.end(), request.flags.begin(), request.flags.end());
  return overrides;
}

Setting tree_without_input(const JobRequest& request) {
  std::vector<Override> overrides = overrides_of(request);
  const Setting tree = request.spec ? load_spec(*request.spec) : Setting{.value = Table{}};
  const auto sets_up_cloth = [](const Override& each) {
    return each.path == "bake.auto" || each.path == "bake.garment";
  };
  // The other keys may be of tables that the automatic set-up has yet to write.
  if (!request.cloths.empty() || std::ranges::any_of(overrides, sets_up_cloth) ||
      find_member(tree, "garment") != nullptr) {
    std::erase_if(overrides, [](const Override& each) {
      return !each.path.starts_with("bake.") && !each.path.starts_with("check.") &&
             !each.path.starts_with("garment.");
    });
  }
  return overridden(tree, overrides);
}

void configure_processor(const JobRequest& request, const Spec& spec,
                         const Diagnostics& diagnostics) {
  const int usable = usable_cores();
  const int threads =
      std::min({usable, spec.threads.value_or(usable), request.most_cores.value_or(usable)});
  use_threads(threads);
  if (!request.owns_process) return;
  const std::string simd = spec.simd.value_or(simd_targets().front());
  use_simd_target(simd);
  diagnostics.detail(fmt::format("threads: {}; vector target: {}", threads, simd));
}

bool is_set_up_automatically(const JobRequest& request, const Spec& spec) {
  return !request.cloths.empty() || spec.finds_garments ||
         (!spec.garments.empty() && spec.settings.cloths.empty());
}

/// Lays the user's `own` spec over the `automatic` one. Tables are merged key by key, and the lists
/// of `[[cloth]]` are joined.
void merge_specs(const Setting& own, Setting& automatic) {
  std::vector<Setting>& members = std::get<Table>(automatic.value).members;
  for (const Setting& each : as_members(own)) {
    const auto twin = std::ranges::find(members, each.key, &Setting::key);
    if (twin == members.end()) {
      members.push_back(each);
    } else if (automatic.key.empty() && each.key == "cloth") {
      std::ranges::copy(as_tables(each), std::back_inserter(std::get<List>(twin->value).items));
    } else if (automatic.key.empty() && std::holds_alternative<Table>(twin->value)) {
      merge_specs(each, *twin);
    } else {
      *twin = each;
    }
  }
}

/// Gives the job the spec of the automatic set-up, under what the user's spec and flags say. It
/// covers the added garments that the user's spec does not.
void set_up_automatically(const JobRequest& request, Job& job, Warnings& warnings) {
  const Scene& scene = job.character.scene;
  GarmentChoice choice{request.cloths, job.spec.finds_garments};
  choice.lists_capsules = request.lists_capsules;
  for (const ClothSettings& cloth : job.spec.settings.cloths) {
    std::ranges::copy(nodes_of(scene, cloth), std::back_inserter(choice.left_out));
  }
  const std::vector<Index> all_added = finest_levels(scene, job.added_meshes);
  std::ranges::copy_if(all_added, std::back_inserter(choice.added),
                       [&](Index node) { return std::ranges::count(choice.left_out, node) == 0; });
  Setting tree = job.tree;
  if (!choice.names.empty() || choice.finds_more || !choice.added.empty()) {
    job.automatic_spec = spec_template(scene, choice, job.spec.settings.metres_per_unit, warnings);
    const char* flag = choice.finds_more ? "--auto" : "--garment";
    tree =
        parse_toml(job.automatic_spec, request.cloths.empty() ? flag : "--cloth", Lines::kUnnamed);
    if (request.spec) merge_specs(job.tree, tree);
  }
  std::vector<Override> overrides = overrides_of(request);
  if (find_member(tree, "cloth") == nullptr) {
    std::erase_if(overrides, [](const Override& each) { return each.path.starts_with("cloth."); });
  }
  job.tree = overridden(std::move(tree), overrides);
  job.spec = read_spec(job.tree);
}

void load_clips(const ReadOptions& options, Job& job, Warnings& warnings) {
  const Spec& spec = job.spec;
  ClipOptions clip_options{spec.retargets, {}, spec.plays_together};
  if (!spec.bone_map.empty()) {
    clip_options.bone_map = read_bone_map(spec.bone_map);
    job.character.files.push_back(spec.bone_map);
    if (spec.clip_files.empty()) {
      warnings.note("--bone-map is for --anim, so it changes nothing here");
    }
  }
  if (!spec.clip_files.empty()) {
    job.bone_matches =
        take_clips_from(spec.clip_files, clip_options, options, job.character, warnings);
  }
  if (spec.plays_together) join_clips(spec.settings.timing.clips, job.character);
}

/// Points out a character of an unlikely size. The automatic set-up adopts the likely units
/// instead.
void settle_units(const JobRequest& request, Job& job, Warnings& warnings) {
  double& units = job.spec.settings.metres_per_unit;
  const double size = character_size(job.character.scene);
  const double likely = units * likely_metres_per_unit(size * units);
  if (likely == units || !std::isnormal(size) || likely < 1e-6 || likely > 1e6) return;
  if (is_set_up_automatically(request, job.spec) && !job.spec.names_units) {
    units = likely;
    return warnings.note(
        "{} is {:.3g} units long, so the cloth is set up with metres_per_unit = {:g}; say "
        "otherwise "
        "with --metres-per-unit",
        request.input, size, likely);
  }
  const std::string hint = fmt::format(
      "{} is taken to be {:.3g} m long; if it is {:.3g} m, set metres_per_unit = {:g} in [bake], "
      "or "
      "with --metres-per-unit",
      request.input, size * units, size * likely, likely);
  if (job.spec.names_units || job.spec.settings.cloths.empty()) return warnings.note("{}", hint);
  warnings.add("{}", hint);
}

ReadOptions read_options(const JobRequest& request, const Spec& spec) {
  return {{request.allowed_folders.begin(), request.allowed_folders.end()},
          spec.scene,
          spec.settings.timing.fps};
}

/// Reads the spec and the character.
Job begin_job(const JobRequest& request, Diagnostics& diagnostics,
              const std::function<void(const Spec&)>& check) {
  Job job{.tree = tree_without_input(request)};
  job.spec = read_spec(job.tree);
  if (check) check(job.spec);
  configure_processor(request, job.spec, diagnostics);
  diagnostics.set_strict(job.spec.is_strict);
  job.character =
      read_character(request.input, diagnostics.warnings(), read_options(request, job.spec));
  return job;
}

/// Adds the clips and garments of other files, and runs the automatic set-up.
Job completed_job(Job job, const JobRequest& request, Warnings& warnings) {
  const ReadOptions options = read_options(request, job.spec);
  std::vector<Clip> own_clips;
  if (!job.spec.garments.empty() || job.spec.packing.cloth_bones > 0) {
    own_clips = job.character.scene.clips;
  }
  load_clips(options, job, warnings);
  settle_units(request, job, warnings);
  if (job.character.has_own_clips) own_clips.clear();
  job.character.own_clips = own_clips;
  job.added_meshes = load_garments(request, options, std::move(own_clips), job, warnings);
  job.files = job.character.files;
  if (request.spec) job.files.emplace_back(*request.spec);
  if (is_set_up_automatically(request, job.spec) || !job.added_meshes.empty()) {
    set_up_automatically(request, job, warnings);
  }
  if (job.spec.plays_together) job.spec.settings.timing.clips.clear();
  job.spec.assets.set_character(job.character);
  job.spec.assets.allow(options.allowed_folders);
  return job;
}

}  // namespace

Spec spec_without_input(const JobRequest& request) {
  return read_spec(tree_without_input(request));
}

Job load_job(const JobRequest& request, Diagnostics& diagnostics,
             const std::function<void(const Spec&)>& check) {
  return completed_job(begin_job(request, diagnostics, check), request, diagnostics.warnings());
}

Job load_bake_job(const JobRequest& request, Diagnostics& diagnostics,
                  const std::function<void(const Spec&)>& check) {
  Job job = begin_job(request, diagnostics, check);
  const auto complete = [&](Job own, Warnings& warnings) {
    return completed_job(std::move(own), request, warnings);
  };
  within(request.input, [&] {
    remove_earlier_cloth(complete, read_options(request, job.spec), job, diagnostics.warnings());
  });
  return complete(std::move(job), diagnostics.warnings());
}

void warn_of_caveats(const Clip& clip, Warnings& warnings) {
  for (const std::string& caveat : clip.caveats) {
    warnings.add("clip {}: {}", in_quotes(clip.name), caveat);
  }
}

void guard_outputs(std::span<const Path> outputs, const Job& job) {
  std::vector<Path> inputs = job.spec.assets.files();
  inputs.insert(inputs.end(), job.files.begin(), job.files.end());
  guard_outputs(outputs, inputs);
}

}  // namespace clothbake
