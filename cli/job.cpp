#include "cli/job.h"

#include <algorithm>

#include "cli/cores.h"
#include "cli/log.h"
#include "core/base/cancellation.h"
#include "core/base/processor.h"
#include "io/formats.h"
#include "io/spec/starter.h"

namespace clothbake {
namespace {

std::vector<Override> overrides_of(const JobArguments& arguments) {
  std::vector<Override> overrides(arguments.assignments.size());
  std::ranges::transform(arguments.assignments, overrides.begin(), parse_override);
  overrides.insert(overrides.end(), arguments.flags.begin(), arguments.flags.end());
  return overrides;
}

Spec spec_without_input(const JobArguments& arguments) {
  std::vector<Override> overrides = overrides_of(arguments);
  if (!arguments.cloths.empty()) {
    std::erase_if(overrides, [](const Override& each) { return !each.path.starts_with("bake."); });
  }
  return read_spec(overridden(
      arguments.spec ? load_spec(*arguments.spec) : Setting{.value = Table{}}, overrides));
}

void configure_processor(const Spec& spec) {
  const int cores = usable_cores();
  const int threads = std::min(spec.threads.value_or(cores), cores);
  const std::string simd = spec.simd.value_or(simd_targets().front());
  use_threads(threads);
  use_simd_target(simd);
  log_detail(fmt::format("threads: {}; vector target: {}", threads, simd));
}

std::string size_text(std::size_t bytes) {
  const auto size = static_cast<double>(bytes);
  return size < 1e6 ? fmt::format("{:.1f} kB", size / 1e3) : fmt::format("{:.1f} MB", size / 1e6);
}

}  // namespace

Job load_job(const JobArguments& arguments, Warnings& warnings,
             const std::function<void(const Spec&)>& check) {
  Job job{.spec = spec_without_input(arguments)};
  if (check) check(job.spec);
  configure_processor(job.spec);
  job.character = read_character(arguments.input, warnings);
  job.files = job.character.files;
  if (arguments.spec) job.files.emplace_back(*arguments.spec);
  if (!arguments.cloths.empty()) {
    const std::string text = starter_spec(job.character.scene, arguments.cloths,
                                          job.spec.settings.metres_per_unit, warnings);
    job.spec = read_spec(
        overridden(parse_toml(text, "--cloth", Lines::kUnnamed), overrides_of(arguments)));
  }
  return job;
}

void check_outputs(std::span<const Path> outputs, const Job& job) {
  std::vector<Path> inputs = job.spec.links.files();
  inputs.insert(inputs.end(), job.files.begin(), job.files.end());
  std::vector<Path> files;
  for (const Path& output : outputs) {
    std::ranges::move(files_written(output), std::back_inserter(files));
  }
  check_outputs(files, inputs);
}

void publish(std::span<OutputFile> files) {
  throw_if_cancelled();
  for (OutputFile& file : files) file.publish();
  for (const OutputFile& file : files) {
    log_info(fmt::format("wrote {} ({})", file.path().string(), size_text(file.size())));
  }
}

void publish(std::span<const Path> paths, ByteView content) {
  std::vector<OutputFile> files;
  for (const Path& path : paths) {
    files.emplace_back(path).write(content);
    files.back().close();
  }
  publish(files);
}

}  // namespace clothbake
