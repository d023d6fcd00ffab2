#include "io/pipeline/load_job.h"

#include <algorithm>

#include "core/autosetup/unit_detection.h"
#include "core/base/names.h"
#include "core/base/processor.h"
#include "core/garment/vertex_parameters.h"
#include "io/formats/reader_registry.h"
#include "io/pipeline/output_guard.h"
#include "io/platform/cpu_quota.h"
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
  const auto turns_auto_on = [](const Override& each) { return each.path == "bake.auto"; };
  // The other keys may be of tables that the automatic set-up has yet to write.
  if (!request.cloths.empty() || std::ranges::any_of(overrides, turns_auto_on)) {
    std::erase_if(overrides, [](const Override& each) {
      return !each.path.starts_with("bake.") && !each.path.starts_with("check.");
    });
  }
  return overridden(request.spec ? load_spec(*request.spec) : Setting{.value = Table{}}, overrides);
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
  return !request.cloths.empty() || spec.finds_garments;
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

/// Gives the job the spec of the automatic set-up, under what the user's spec and flags say.
void set_up_automatically(const JobRequest& request, Job& job, Warnings& warnings) {
  const Scene& scene = job.character.scene;
  GarmentChoice choice{request.cloths, job.spec.finds_garments};
  choice.lists_capsules = request.lists_capsules;
  for (const ClothSettings& cloth : job.spec.settings.cloths) {
    std::ranges::copy(nodes_of(scene, cloth), std::back_inserter(choice.left_out));
  }
  job.automatic_spec = spec_template(scene, choice, job.spec.settings.metres_per_unit, warnings);
  Setting tree = parse_toml(job.automatic_spec, request.cloths.empty() ? "--auto" : "--cloth",
                            Lines::kUnnamed);
  if (request.spec) merge_specs(job.tree, tree);
  std::vector<Override> overrides = overrides_of(request);
  if (find_member(tree, "cloth") == nullptr) {
    std::erase_if(overrides, [](const Override& each) { return each.path.starts_with("cloth."); });
  }
  job.tree = overridden(std::move(tree), overrides);
  job.spec = read_spec(job.tree);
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

}  // namespace

Spec spec_without_input(const JobRequest& request) {
  return read_spec(tree_without_input(request));
}

Job load_job(const JobRequest& request, Diagnostics& diagnostics,
             const std::function<void(const Spec&)>& check) {
  Warnings& warnings = diagnostics.warnings();
  Job job{.tree = tree_without_input(request)};
  job.spec = read_spec(job.tree);
  if (check) check(job.spec);
  configure_processor(request, job.spec, diagnostics);
  diagnostics.set_strict(job.spec.is_strict);
  const ReadOptions options{{request.allowed_folders.begin(), request.allowed_folders.end()},
                            job.spec.scene};
  job.character = read_character(request.input, warnings, options);
  if (!job.spec.clip_files.empty()) {
    take_clips_from(job.spec.clip_files, options, job.character, warnings);
  }
  job.files = job.character.files;
  if (request.spec) job.files.emplace_back(*request.spec);
  settle_units(request, job, warnings);
  if (is_set_up_automatically(request, job.spec)) set_up_automatically(request, job, warnings);
  job.spec.assets.set_character(job.character);
  job.spec.assets.allow(options.allowed_folders);
  return job;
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
