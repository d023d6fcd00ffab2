#include "cli/writing.h"

#include <deque>

#include "cli/log.h"
#include "cli/progress.h"
#include "cli/remarks.h"
#include "core/bake/lookahead.h"
#include "core/base/names.h"

namespace clothbake {
namespace {

std::vector<Index> nodes_with_cloth(const Baker& baker) {
  std::vector<Index> nodes;
  for (const Garment& garment : baker.garments()) {
    for (const Wearer& wearer : garment.wearers) nodes.push_back(wearer.node);
  }
  return nodes;
}

std::vector<Measures> measures_of(const std::deque<Gauge>& gauges, const TakeReport& report) {
  std::vector<Measures> measures(gauges.size());
  for (std::size_t i = 0; i < gauges.size(); ++i) {
    measures[i] = gauges[i].result(report.seam ? report.seam->turns[i] : Turn(1));
  }
  return measures;
}

}  // namespace

Written write_outputs(const Baker& baker, const Job& job, std::span<const Take> takes,
                      std::span<const Output> outputs, Warnings& warnings) {
  const Spec& spec = job.spec;
  Written written{std::vector<FileSet>(outputs.size())};
  const std::vector<Index> cloth_nodes = nodes_with_cloth(baker);
  const std::vector<std::string> dropped =
      dropped_attributes(spec.packing, job.character.scene, spec.settings);
  const auto request_for = [&](const Output& output) {
    return SinkRequest{
        output.path,    job.character, baker.scene(), baker.nodes(), cloth_nodes,
        output.takes,   spec.packing,  dropped,       spec.space,    spec.settings.metres_per_unit,
        &written.errors};
  };
  for (const Output& output : outputs) {
    if (output.format->require_room != nullptr) output.format->require_room(request_for(output));
  }
  double work = 0.0;
  for (const Take& take : takes) work += baker.work_in(take);
  Progress progress(work);
  Lookahead lookahead(baker, takes);

  std::vector<std::unique_ptr<FileSink>> sinks(outputs.size());
  for (const Take& take : takes) {
    std::vector<FrameSink*> open;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (&take == &outputs[i].takes.front()) {
        sinks[i] = outputs[i].format->make_sink(request_for(outputs[i]), warnings);
      }
      if (sinks[i]) open.push_back(sinks[i].get());
    }
    std::deque<Gauge> gauges;
    for (std::size_t i = 0; i < baker.garments().size() && spec.settings.is_measured; ++i) {
      open.push_back(&gauges.emplace_back(baker.garments()[i], i, take));
    }
    if (take.loops) remark_on_cycle(baker, take, warnings);
    progress.clear();
    log_warnings(warnings);
    log_detail(fmt::format("clip {}: {} frames", in_quotes(take.name), written_frames(take)));
    const TakeReport report =
        lookahead.bake_next(open, [&](double done) { progress.advance(done); });
    remark_on(report, take, warnings);
    written.measures.push_back(measures_of(gauges, report));
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (&take == &outputs[i].takes.back()) {
        written.files[i] = std::exchange(sinks[i], nullptr)->finish();
      }
    }
  }
  return written;
}

}  // namespace clothbake
