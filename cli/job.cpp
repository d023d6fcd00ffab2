#include "cli/job.h"

#include <algorithm>

#include "cli/cores.h"
#include "cli/log.h"
#include "core/bake/size.h"
#include "core/base/names.h"
#include "core/base/processor.h"
#include "io/output_guard.h"
#include "io/spec/starter.h"

namespace clothbake {
namespace {

std::vector<Override> overrides_of(const JobArguments& arguments) {
  std::vector<Override> overrides(arguments.assignments.size());
  std::ranges::transform(arguments.assignments, overrides.begin(), parse_override);
  overrides.insert(overrides.end(), arguments.flags.begin(), arguments.flags.end());
  return overrides;
}

Setting tree_without_input(const JobArguments& arguments) {
  std::vector<Override> overrides = overrides_of(arguments);
  if (!arguments.cloths.empty()) {
    std::erase_if(overrides, [](const Override& each) {
      return !each.path.starts_with("bake.") && !each.path.starts_with("check.");
    });
  }
  return overridden(arguments.spec ? load_spec(*arguments.spec) : Setting{.value = Table{}},
                    overrides);
}

void configure_processor(const Spec& spec) {
  const int cores = usable_cores();
  const int threads = std::min(spec.threads.value_or(cores), cores);
  const std::string simd = spec.simd.value_or(simd_targets().front());
  use_threads(threads);
  use_simd_target(simd);
  log_detail(fmt::format("threads: {}; vector target: {}", threads, simd));
}

/// Remarks on a character of an unlikely size. The automatic set-up takes the likely units instead.
void settle_units(const JobArguments& arguments, Job& job, Warnings& warnings) {
  double& units = job.spec.settings.metres_per_unit;
  const double size = character_size(job.character.scene);
  const double likely = units * likely_metres_per_unit(size * units);
  if (likely == units || !std::isnormal(size) || likely < 1e-6 || likely > 1e6) return;
  if (!arguments.cloths.empty() && !job.spec.names_units) {
    units = likely;
    return warnings.note(
        "{} is {:.3g} units long, so the cloth is set up with metres_per_unit = {:g}; say "
        "otherwise "
        "with --metres-per-unit",
        arguments.input, size, likely);
  }
  const std::string hint = fmt::format(
      "{} is taken to be {:.3g} m long; if it is {:.3g} m, set metres_per_unit = {:g} in [bake], "
      "or "
      "with --metres-per-unit",
      arguments.input, size * units, size * likely, likely);
  if (job.spec.names_units || job.spec.settings.cloths.empty()) return warnings.note("{}", hint);
  warnings.add("{}", hint);
}

}  // namespace

Spec spec_without_input(const JobArguments& arguments) {
  return read_spec(tree_without_input(arguments));
}

Job load_job(const JobArguments& arguments, Warnings& warnings,
             const std::function<void(const Spec&)>& check) {
  Job job{.tree = tree_without_input(arguments)};
  job.spec = read_spec(job.tree);
  if (check) check(job.spec);
  configure_processor(job.spec);
  set_strict(job.spec.is_strict);
  const ReadOptions options{{arguments.allowed_folders.begin(), arguments.allowed_folders.end()},
                            job.spec.scene};
  job.character = read_character(arguments.input, warnings, options);
  if (!job.spec.clip_files.empty()) {
    take_clips_from(job.spec.clip_files, options, job.character, warnings);
  }
  job.files = job.character.files;
  if (arguments.spec) job.files.emplace_back(*arguments.spec);
  settle_units(arguments, job, warnings);
  if (!arguments.cloths.empty()) {
    job.starter = starter_spec(job.character.scene, arguments.cloths,
                               job.spec.settings.metres_per_unit, warnings);
    job.tree =
        overridden(parse_toml(job.starter, "--cloth", Lines::kUnnamed), overrides_of(arguments));
    job.spec = read_spec(job.tree);
  }
  job.spec.links.allow(options.allowed_folders);
  return job;
}

void warn_of_caveats(const Clip& clip, Warnings& warnings) {
  for (const std::string& caveat : clip.caveats) {
    warnings.add("clip {}: {}", in_quotes(clip.name), caveat);
  }
}

void check_outputs(std::span<const Path> outputs, const Job& job) {
  std::vector<Path> inputs = job.spec.links.files();
  inputs.insert(inputs.end(), job.files.begin(), job.files.end());
  guard_outputs(outputs, inputs);
}

}  // namespace clothbake
