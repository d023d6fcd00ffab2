#include "cli/bake.h"

#include <algorithm>

#include "cli/log.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "core/bake/fades.h"
#include "core/bake/lookahead.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "io/files/extensions.h"

namespace clothbake {
namespace {

void describe(const Garment& garment, const Scene& scene) {
  const auto is_free = [](float inverse_mass) { return inverse_mass > 0; };
  log_detail(
      fmt::format("cloth {}: {} free particles, {:g} substeps a second, root {}",
                  in_quotes(garment.settings.name),
                  std::ranges::count_if(garment.fabric.inverse_masses, is_free),
                  garment.fabric.substeps_per_second,
                  garment.root == kNoIndex ? "none" : in_quotes(scene.nodes[garment.root].name)));
}

/// As a share of the character's size: a gap that no player would pass over.
constexpr float kWidestCycleGap = 0.05F;
constexpr float kUnseenGap = 1e-3F;  ///< Metres.

void remark_on_cycle(const Baker& baker, const Take& take, Warnings& warnings) {
  for (const Garment& garment : baker.garments()) {
    const ClothSettings& cloth = garment.settings;
    if (cloth_weight(cloth, take.times.front()) == cloth_weight(cloth, take.times.back())) continue;
    warnings.add(
        "{}: its fades end clip {} otherwise than they begin it, so the loop overrules them",
        cloth.place, in_quotes(take.name));
  }
  const auto [gap, in_cloth, size] = baker.cycle_gap(take);
  if (gap > kWidestCycleGap * size) {
    warnings.add(
        "clip {} is not a cycle: it ends up to {:.0f} mm from its first pose, so the loop will "
        "jump",
        in_quotes(take.name), 1000 * gap);
  } else if (gap > kUnseenGap) {
    warnings.note(
        "clip {} itself ends up to {:.0f} mm from its first pose, and {:.0f} mm under the cloth, "
        "which keeps that gap",
        in_quotes(take.name), 1000 * gap, 1000 * in_cloth);
  }
}

void remark_on(const TakeReport& report, const Take& take, Warnings& warnings) {
  for (const Jump& jump : report.jumps) {
    warnings.note(
        "clip {}: {} at {:.2f} s; the cloth is carried along", in_quotes(take.name),
        jump.distance > 0 ? fmt::format("a teleport of {:.3g} m", jump.distance) : "a cut",
        jump.to);
  }
  if (!report.seam) return;
  warnings.note(
      "clip {}: the loop's seam is off by {:.3f} mm, after {} cycle(s) and a blend of {:.1f} mm",
      in_quotes(take.name), 1000 * report.seam->error, report.seam->cycles,
      1000 * report.seam->drift);
}

std::vector<Index> nodes_with_cloth(const Baker& baker) {
  std::vector<Index> nodes;
  for (const Garment& garment : baker.garments()) {
    for (const Wearer& wearer : garment.wearers) nodes.push_back(wearer.node);
  }
  return nodes;
}

/// Bakes each take once, into every output that holds it.
std::vector<OutputFile> write_outputs(const Baker& baker, const Job& job,
                                      std::span<const Take> takes, std::span<const Output> outputs,
                                      Warnings& warnings) {
  const Spec& spec = job.spec;
  const std::vector<Index> cloth_nodes = nodes_with_cloth(baker);
  const std::vector<std::string> dropped =
      dropped_attributes(spec.packing, job.character.scene, spec.settings);
  const auto request_for = [&](const Output& output) {
    return SinkRequest{
        output.path,  job.character, baker.scene(), baker.nodes(), cloth_nodes,
        output.takes, spec.packing,  dropped,       spec.space,    spec.settings.metres_per_unit};
  };
  for (const Output& output : outputs) {
    if (output.format->require_room != nullptr) output.format->require_room(request_for(output));
  }
  double work = 0.0;
  for (const Take& take : takes) work += baker.work_in(take);
  Progress progress(work);
  Lookahead lookahead(baker, takes);

  std::vector<OutputFile> files;
  std::vector<std::unique_ptr<FileSink>> sinks(outputs.size());
  for (const Take& take : takes) {
    std::vector<FrameSink*> open;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (&take == &outputs[i].takes.front()) {
        sinks[i] = outputs[i].format->make_sink(request_for(outputs[i]), warnings);
      }
      if (sinks[i]) open.push_back(sinks[i].get());
    }
    if (take.loops) remark_on_cycle(baker, take, warnings);
    progress.clear();
    log_warnings(warnings);
    log_detail(fmt::format("clip {}: {} frames", in_quotes(take.name), written_frames(take)));
    remark_on(lookahead.bake_next(open, [&](double done) { progress.advance(done); }), take,
              warnings);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (&take != &outputs[i].takes.back()) continue;
      std::ranges::move(std::exchange(sinks[i], nullptr)->finish(), std::back_inserter(files));
    }
  }
  return files;
}

/// Of options that no output has any use for.
void remark_on_idle_options(const Spec& spec, Warnings& warnings) {
  const auto writes = [&](const std::vector<std::string>& extensions) {
    return std::ranges::any_of(spec.outputs,
                               [&](const Path& path) { return has_extension(path, extensions); });
  };
  if ((spec.packing.keeps_skin || spec.packing.uses_meshopt) && !writes({".glb", ".gltf"})) {
    warnings.note("--keep-skin and --meshopt are for .glb and .gltf, so they change nothing here");
  }
  if (spec.space == Space::kLocal && !writes({".pc2", ".mdd"})) {
    warnings.note("--space is for .pc2 and .mdd, so it changes nothing here");
  }
}

void check_formats(const Spec& spec, Caches caches) {
  if (spec.outputs.empty() && spec.previews.empty()) {
    fail(Fault::kUsage, "name an output, as in -o baked.glb");
  }
  for (const Path& path : spec.previews) format_of(path, Purpose::kPicture);
  if (caches == Caches::kLeftOut) return;
  for (const Path& path : spec.outputs) format_of(path, Purpose::kCache);
}

}  // namespace

void bake(const JobArguments& arguments, Caches caches) {
  const Clock::time_point start = Clock::now();
  Warnings warnings;
  const Job job =
      load_job(arguments, warnings, [&](const Spec& spec) { check_formats(spec, caches); });
  const Scene& scene = job.character.scene;
  const BakeSettings& settings = job.spec.settings;
  if (arguments.spec && settings.cloths.empty() && settings.skins.empty()) {
    warnings.add("{} has no [[cloth]] or [[skin]], so only the plain skinning is baked",
                 *arguments.spec);
  }
  const std::vector<Take> takes =
      within(arguments.input, [&] { return plan_takes(scene, settings.timing); });
  for (const Take& take : takes) {
    if (take.clip != nullptr) warn_of_caveats(*take.clip, warnings);
  }
  std::vector<Output> outputs;
  if (caches == Caches::kWritten) {
    add_outputs(job.spec.outputs, Purpose::kCache, takes, outputs);
    remark_on_idle_options(job.spec, warnings);
  }
  add_outputs(job.spec.previews, Purpose::kPicture, takes, outputs);

  const Baker baker(scene, settings, warnings);
  for (const Garment& garment : baker.garments()) describe(garment, scene);
  std::vector<Path> paths(outputs.size());
  std::ranges::transform(outputs, paths.begin(), &Output::path);
  check_outputs(paths, job);
  std::vector<OutputFile> files = write_outputs(baker, job, takes, outputs, warnings);
  log_warnings(warnings);
  publish(files);
  log_detail(fmt::format("done in {:.2f} s", seconds_since(start)));
}

}  // namespace clothbake
