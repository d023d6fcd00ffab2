#include "cli/bake.h"

#include <algorithm>

#include "cli/cores.h"
#include "cli/log.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "core/bake/baker.h"
#include "core/base/cancellation.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/processor.h"
#include "io/formats.h"
#include "io/spec/spec.h"
#include "io/spec/starter.h"

namespace clothbake {
namespace {

std::vector<Override> overrides_of(const BakeArguments& arguments) {
  std::vector<Override> overrides;
  for (const std::string& text : arguments.assignments) overrides.push_back(parse_override(text));
  overrides.insert(overrides.end(), arguments.flags.begin(), arguments.flags.end());
  return overrides;
}

/// All that can be known before the input is read; with `--cloth`, that is only `[bake]`.
Spec spec_without_input(const BakeArguments& arguments) {
  std::vector<Override> overrides = overrides_of(arguments);
  if (!arguments.cloths.empty()) {
    std::erase_if(overrides, [](const Override& each) { return !each.path.starts_with("bake."); });
  }
  Spec spec = read_spec(overridden(
      arguments.spec ? load_spec(*arguments.spec) : Setting{.value = Table{}}, overrides));
  if (spec.outputs.empty()) fail(Fault::kUsage, "name an output, as in -o baked.glb");
  for (const Path& output : spec.outputs) format_of(output);
  return spec;
}

Spec automatic_spec(const BakeArguments& arguments, const Scene& scene, double metres_per_unit,
                    Warnings& warnings) {
  const std::string text = starter_spec(scene, arguments.cloths, metres_per_unit, warnings);
  return read_spec(
      overridden(parse_toml(text, "--cloth", Lines::kUnnamed), overrides_of(arguments)));
}

void configure_processor(const Spec& spec) {
  const int threads = std::min(spec.threads.value_or(usable_cores()), usable_cores());
  const std::string simd = spec.simd.value_or(simd_targets().front());
  use_threads(threads);
  use_simd_target(simd);
  log_detail(fmt::format("threads: {}; vector target: {}", threads, simd));
}

void describe(const Garment& garment, const Scene& scene) {
  const auto is_free = [](float inverse_mass) { return inverse_mass > 0; };
  log_detail(
      fmt::format("cloth {}: {} free particles, {:g} substeps a second, root {}",
                  in_quotes(garment.settings.name),
                  std::ranges::count_if(garment.fabric.inverse_masses, is_free),
                  garment.fabric.substeps_per_second,
                  garment.root == kNoIndex ? "none" : in_quotes(scene.nodes[garment.root].name)));
}

/// Bakes each take once, into every output that holds it.
std::vector<OutputFile> write_outputs(const Baker& baker, const Character& character,
                                      std::span<const Take> takes, std::span<const Output> outputs,
                                      Warnings& warnings) {
  double work = 0.0;
  for (const Take& take : takes) work += baker.work_in(take);
  Progress progress(work);

  std::vector<OutputFile> files;
  std::vector<std::unique_ptr<FileSink>> sinks(outputs.size());
  for (const Take& take : takes) {
    std::vector<FrameSink*> open;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      const auto& [path, held] = outputs[i];
      if (&take == &held.front())
        sinks[i] = format_of(path).make_sink({path, character, baker.nodes(), held}, warnings);
      if (sinks[i]) open.push_back(sinks[i].get());
    }
    progress.clear();
    log_warnings(warnings);
    log_detail(fmt::format("clip {}: {} frames", in_quotes(take.name), written_frames(take)));
    baker.bake(take, open, [&](double done) { progress.advance(done); });
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (&take != &outputs[i].takes.back()) continue;
      std::ranges::move(std::exchange(sinks[i], nullptr)->finish(), std::back_inserter(files));
    }
  }
  return files;
}

std::string size_text(std::size_t bytes) {
  const auto size = static_cast<double>(bytes);
  return size < 1e6 ? fmt::format("{:.1f} kB", size / 1e3) : fmt::format("{:.1f} MB", size / 1e6);
}

}  // namespace

void bake(const BakeArguments& arguments) {
  const Clock::time_point start = Clock::now();
  Spec spec = spec_without_input(arguments);
  configure_processor(spec);

  Warnings warnings;
  const Character character = read_character(arguments.input, warnings);
  const Scene& scene = character.scene;
  if (!arguments.cloths.empty())
    spec = automatic_spec(arguments, scene, spec.settings.metres_per_unit, warnings);
  const std::vector<Take> takes =
      within(arguments.input, [&] { return plan_takes(scene, spec.settings.timing); });
  std::vector<Path> inputs = character.files;
  if (arguments.spec) inputs.emplace_back(*arguments.spec);
  const std::vector<Output> outputs = plan_outputs(spec.outputs, takes, inputs);

  const Baker baker(scene, spec.settings, warnings);
  for (const Garment& garment : baker.garments()) describe(garment, scene);
  std::vector<OutputFile> files = write_outputs(baker, character, takes, outputs, warnings);

  // No file is put in place until all are whole.
  throw_if_cancelled();
  for (OutputFile& file : files) file.publish();
  for (const OutputFile& file : files) {
    log_info(fmt::format("wrote {} ({})", file.path().string(), size_text(file.size())));
  }
  log_detail(fmt::format("done in {:.2f} s", seconds_since(start)));
}

}  // namespace clothbake
