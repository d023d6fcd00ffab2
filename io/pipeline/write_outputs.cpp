#include "io/pipeline/write_outputs.h"

#include <deque>

#include "core/bake/take_scheduler.h"
#include "core/base/names.h"
#include "io/pipeline/bake_notes.h"

namespace clothbake {
namespace {

std::vector<Index> nodes_with_cloth(const Baker& baker) {
  std::vector<Index> nodes;
  for (const Garment& garment : baker.garments()) {
    for (const RenderBinding& render_binding : garment.render_bindings) {
      nodes.push_back(render_binding.node);
    }
  }
  return nodes;
}

std::vector<ClothMetrics> metrics_of(const std::deque<ClothMeter>& meters,
                                     const TakeReport& report) {
  std::vector<ClothMetrics> metrics(meters.size());
  for (std::size_t i = 0; i < meters.size(); ++i) {
    metrics[i] = meters[i].result(report.seam ? report.seam->turns[i] : Turn(1));
  }
  return metrics;
}

}  // namespace

WrittenOutputs write_outputs(const Baker& baker, const Job& job, std::span<const Take> takes,
                             std::span<const Output> outputs, FrameSink* extra_sink,
                             Diagnostics& diagnostics) {
  Warnings& warnings = diagnostics.warnings();
  const Spec& spec = job.spec;
  WrittenOutputs written{std::vector<FileSet>(outputs.size())};
  const std::vector<Index> cloth_nodes = nodes_with_cloth(baker);
  const std::vector<std::string> dropped =
      dropped_attributes(spec.packing, job.character.scene, spec.settings);
  const auto context_for = [&](const Output& output) {
    return ExportContext{
        output.path,    job.character, baker.scene(), baker.nodes(), cloth_nodes,
        output.takes,   spec.packing,  dropped,       spec.space,    spec.settings.metres_per_unit,
        &written.errors};
  };
  for (const Output& output : outputs) {
    if (output.format->require_room != nullptr) output.format->require_room(context_for(output));
  }
  double work = 0.0;
  for (const Take& take : takes) work += baker.work_in(take);
  double done = 0.0;
  const auto advance = [&](double more) {
    diagnostics.progress(std::min((done += more) / work, 1.0));
  };
  diagnostics.progress(0.0);
  TakeScheduler scheduler(baker, takes);

  std::vector<std::unique_ptr<FileSink>> sinks(outputs.size());
  for (const Take& take : takes) {
    std::vector<FrameSink*> open;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (&take == &outputs[i].takes.front()) {
        sinks[i] = outputs[i].format->make_sink(context_for(outputs[i]), warnings);
      }
      if (sinks[i]) open.push_back(sinks[i].get());
    }
    if (extra_sink != nullptr) open.push_back(extra_sink);
    std::deque<ClothMeter> meters;
    for (std::size_t i = 0; i < baker.garments().size() && spec.settings.is_measured; ++i) {
      open.push_back(&meters.emplace_back(baker.garments()[i], i, take));
    }
    if (take.loops) note_cycle_gap(baker, take, warnings);
    diagnostics.flush();
    diagnostics.detail(
        fmt::format("clip {}: {} frames", in_quotes(take.name), written_frames(take)));
    const TakeReport report = scheduler.bake_next(open, advance);
    note_take(report, take, warnings);
    written.metrics.push_back(metrics_of(meters, report));
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (&take == &outputs[i].takes.back()) {
        written.files[i] = std::exchange(sinks[i], nullptr)->finish();
      }
    }
  }
  diagnostics.progress(1.0);
  return written;
}

}  // namespace clothbake
