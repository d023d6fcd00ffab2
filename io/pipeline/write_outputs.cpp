#include "io/pipeline/write_outputs.h"

#include <deque>

#include "core/bake/take_scheduler.h"
#include "core/base/names.h"
#include "io/pipeline/bake_notes.h"
#include "io/report/look_report.h"

namespace clothbake {
namespace {

std::vector<ClothMetrics> metrics_of(const std::deque<ClothMeter>& meters,
                                     const TakeReport& report) {
  std::vector<ClothMetrics> metrics(meters.size());
  for (std::size_t i = 0; i < meters.size(); ++i) {
    metrics[i] = meters[i].result(report.seam ? report.seam->turns[i] : Turn(1));
  }
  return metrics;
}

/// Returns the spec's picture settings, with the ground on its first level plane if it has one.
PictureSettings picture_settings(const Spec& spec) {
  PictureSettings picture = spec.picture;
  for (const ColliderSettings& collider : spec.settings.colliders) {
    const auto* plane = std::get_if<PlaneSettings>(&collider.shape);
    if (plane == nullptr || !plane->point.bone.empty() ||
        glm::normalize(plane->normal).y < 0.999F) {
      continue;
    }
    const float height = (plane->point.place.value_or(Vec3(0)) + plane->point.offset).y;
    picture.ground = height / static_cast<float>(spec.settings.metres_per_unit);
    break;
  }
  return picture;
}

/// Measures how the garments look in one take after another.
class LookMeters {
 public:
  explicit LookMeters(const Job& job)
      : settings_(job.spec.settings),
        warns_(!job.automatic_spec.empty()),
        measures_(warns_ || settings_.is_measured || job.spec.picture.shows_worst_frame) {}

  /// Returns the sinks that measure `take`.
  std::vector<FrameSink*> begin(const Baker& baker, const Take& take) {
    meters_.clear();
    if (std::exchange(baker_, &baker) != &baker && measures_) {
      models_ = make_look_models(baker.scene(), baker.garments(), settings_.metres_per_unit);
    }
    std::vector<FrameSink*> sinks;
    sinks.reserve(models_.size());
    for (LookModel& model : models_) sinks.push_back(&meters_.emplace_back(model, take));
    return sinks;
  }

  [[nodiscard]] double distortion() const {
    double sum = 0.0;
    for (const LookMeter& meter : meters_) sum += meter.distortion();
    return sum;
  }

  /// Returns each garment's figures, and warns if the automatic set-up has come out badly.
  std::vector<std::optional<LookMetrics>> end(const Take& take, Warnings& warnings) const {
    std::vector<std::optional<LookMetrics>> looks;
    for (std::size_t i = 0; i < meters_.size(); ++i) {
      const std::optional<LookMetrics>& look = looks.emplace_back(meters_[i].result());
      if (look && warns_) {
        warn_of_bad_look(*look, baker_->garments()[i], baker_->scene(), take, warnings);
      }
    }
    return looks;
  }

 private:
  const BakeSettings& settings_;
  bool warns_;
  bool measures_;
  const Baker* baker_ = nullptr;
  std::vector<LookModel> models_;
  std::deque<LookMeter> meters_;
};

}  // namespace

std::vector<Index> nodes_with_cloth(const Baker& baker) {
  std::vector<Index> nodes;
  for (const Garment& garment : baker.garments()) {
    for (const RenderBinding& render_binding : garment.render_bindings) {
      nodes.push_back(render_binding.node);
    }
  }
  return nodes;
}

WrittenOutputs write_outputs(const TakePlan& plan, const Job& job, std::span<const Output> outputs,
                             FrameSink* extra_sink, Diagnostics& diagnostics) {
  Warnings& warnings = diagnostics.warnings();
  const Spec& spec = job.spec;
  const std::span<const Take> takes = plan.takes();
  WrittenOutputs written{std::vector<FileSet>(outputs.size())};
  const std::vector<Index> cloth_nodes = nodes_with_cloth(plan.baker());
  const std::vector<GarmentVertices> garments = plan.garment_vertices();
  const std::vector<std::string> dropped =
      dropped_attributes(spec.packing, job.character.scene, spec.settings);
  LookMeters looks(job);
  const auto context_for = [&](const Output& output) {
    return ExportContext{output.path,
                         job.character,
                         plan.baker().scene(),
                         plan.baker().nodes(),
                         cloth_nodes,
                         output.takes,
                         spec.packing,
                         dropped,
                         spec.space,
                         spec.settings.metres_per_unit,
                         &written.errors,
                         picture_settings(spec),
                         [&] { return looks.distortion(); },
                         garments,
                         &written.bone_fits};
  };
  for (const Output& output : outputs) {
    if (output.format->require_room != nullptr) output.format->require_room(context_for(output));
  }
  double work = 0.0;
  std::vector<const Baker*> bakers;
  for (const Take& take : takes) work += bakers.emplace_back(&plan.baker_of(take))->work_in(take);
  double done = 0.0;
  const auto advance = [&](double more) {
    diagnostics.progress(std::min((done += more) / work, 1.0));
  };
  diagnostics.progress(0.0);
  TakeScheduler scheduler(std::move(bakers), takes);

  std::vector<std::unique_ptr<FileSink>> sinks(outputs.size());
  for (const Take& take : takes) {
    const Baker& baker = plan.baker_of(take);
    // These come first, since a picture of the worst frame asks them about each frame.
    std::vector<FrameSink*> open = looks.begin(baker, take);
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
    written.looks.push_back(looks.end(take, warnings));
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (&take == &outputs[i].takes.back()) {
        written.files[i] = std::exchange(sinks[i], nullptr)->finish();
      }
    }
  }
  diagnostics.progress(1.0);
  return written;
}

FileSet draw_frame_of(const Baker& baker, const Job& job, const Take& take, std::size_t frame,
                      const Path& path, Warnings& warnings) {
  const std::vector<Index> cloth_nodes = nodes_with_cloth(baker);
  ExportContext context{path,        job.character, baker.scene(),   baker.nodes(),
                        cloth_nodes, {&take, 1},    job.spec.packing};
  context.picture = {.focus = "cloth",
                     .frame = frame,
                     .compares = true,
                     .ground = picture_settings(job.spec).ground};
  const std::unique_ptr<FileSink> sink =
      format_of(path, Purpose::kPicture).make_sink(context, warnings);
  baker.bake(take, std::array<FrameSink*, 1>{sink.get()});
  return sink->finish();
}

}  // namespace clothbake
