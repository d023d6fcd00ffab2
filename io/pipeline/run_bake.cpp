#include "io/pipeline/run_bake.h"

#include <algorithm>
#include <chrono>

#include "core/base/error.h"
#include "io/files/input_tracker.h"
#include "io/pipeline/bake_notes.h"
#include "io/pipeline/write_outputs.h"
#include "io/pipeline/write_reports.h"
#include "io/report/look_report.h"
#include "io/report/report.h"
#include "io/report/settings_json.h"

namespace clothbake {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

void check_formats(const Spec& spec, const BakeOptions& options) {
  if (spec.outputs.empty() && spec.previews.empty() && !options.make_sink) {
    fail(Fault::kUsage, "name an output, as in -o baked.glb");
  }
  for (const Path& path : spec.previews) format_of(path, Purpose::kPicture);
  if (options.draws_only) return;
  for (const Path& path : spec.outputs) format_of(path, Purpose::kCache);
}

bool asks_for_report(const Spec& spec) {
  const auto& [report, junit, summary, depfile] = spec.report_paths;
  return !spec.checks.empty() || spec.checks_look || !report.empty() || !junit.empty() ||
         !summary.empty() || !depfile.empty();
}

std::vector<Output> outputs_of(const Spec& spec, std::span<const Take> takes) {
  std::vector<Output> outputs;
  add_outputs(spec.outputs, Purpose::kCache, takes, outputs);
  add_outputs(spec.previews, Purpose::kPicture, takes, outputs);
  return outputs;
}

std::vector<Path> paths_of(std::span<const Output> outputs, const ReportPaths& reports = {}) {
  std::vector<Path> paths = files_of(reports);
  std::ranges::transform(outputs, std::back_inserter(paths), &Output::path);
  return paths;
}

Json outputs_json(std::span<const Output> outputs, std::span<FileSet> files) {
  Json list = Json::array();
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    for (OutputFile& file : files[i]) {
      Json& json = list.emplace_back(file_json(file.path(), fingerprint_of(file.map().bytes())));
      // A USD layer's textures do not count as its cache.
      const bool is_cache = outputs[i].format->purpose == Purpose::kCache &&
                            std::ranges::count(files_written(outputs[i].path), file.path()) > 0;
      json["kind"] = is_cache ? "cache" : "picture";
      json["part_of"] = outputs[i].path.string();
    }
  }
  return list;
}

/// Returns the part of the report that does not depend on the frames.
Json report_on_inputs(const Job& job, const JobRequest& request, const Baker& baker,
                      const InputTracker& tracker) {
  for (const Path& path : job.files) InputTracker::note_file(path);
  Json report = report_header("bake");
  report["folder"] = std::filesystem::current_path().string();
  report["input"] = request.input;
  for (const auto& [path, fingerprint] : tracker.files()) {
    report["inputs"].push_back(file_json(path, fingerprint));
  }
  report["settings"] = settings_json(job.spec, job.tree, baker.scene(), baker.garments());
  return report;
}

Json clips_json(const TakePlan& plan, const WrittenOutputs& written) {
  const std::span<const Take> takes = plan.takes();
  Json clips = Json::array();
  for (std::size_t take = 0; take < takes.size(); ++take) {
    const Baker& baker = plan.baker_of(takes[take]);
    Json& clip =
        clips.emplace_back(clip_json(baker, takes[take], written.metrics[take], written.errors));
    for (std::size_t i = 0; i < baker.garments().size(); ++i) {
      clip["garments"][i]["look"] =
          look_json(written.looks[take][i], mesh_of(baker.scene(), baker.garments()[i].node));
      const auto fit = written.bone_fits.find({&takes[take], i});
      if (fit != written.bone_fits.end()) {
        clip["garments"][i]["cloth_bones"] = bone_fit_json(fit->second);
      }
    }
  }
  return clips;
}

/// If a check has failed and a `summary` is to be written, adds a picture of the check's worst
/// frame beside the summary. Returns whether it did.
bool add_failure_picture(const TakePlan& plan, const Job& job, const Json& report,
                         const Path& summary, std::vector<Output>& outputs,
                         WrittenOutputs& written) {
  const Json& checks = report["checks"];
  const auto failed = std::find_if(checks.begin(), checks.end(), [](const Json& check) {
    return check["passed"] != true && member(check, "frame").is_number();
  });
  if (summary.empty() || summary == "-" || failed == checks.end()) return false;
  const Take& take =
      *std::ranges::find(plan.takes(), (*failed)["clip"].get<std::string>(), &Take::name);
  const Path path = summary.string() + ".worst.png";
  outputs.push_back({path, &format_of(path, Purpose::kPicture), {&take, 1}});
  guard_outputs(paths_of(outputs, job.spec.report_paths), job);
  Warnings unheard;  // A missing texture is no reason to withhold the report.
  written.files.push_back(
      draw_frame_of(plan.baker_of(take), job, take, (*failed)["frame"], path, unheard));
  return true;
}

}  // namespace

BakeResult run_bake(const JobRequest& request, Diagnostics& diagnostics,
                    const BakeOptions& options) {
  const Clock::time_point start = Clock::now();
  const InputTracker tracker;
  Warnings& warnings = diagnostics.warnings();
  Job job =
      load_bake_job(request, diagnostics, [&](const Spec& spec) { check_formats(spec, options); });
  Spec& spec = job.spec;
  if (options.draws_only) {
    spec.outputs.clear();
    spec.checks.clear();
    spec.checks_look = false;
    spec.report_paths = {};
  }
  spec.settings.is_measured = options.always_reports || asks_for_report(spec);
  TakePlan plan(job, request);
  const std::span<const Take> takes = plan.takes();
  note_settings(job, request, takes, warnings);
  std::vector<Output> outputs = outputs_of(spec, takes);
  const double when_read = seconds_since(start);

  plan.set_up(warnings);
  std::ranges::move(spec.assets.files(), std::back_inserter(job.files));
  const Baker& baker = plan.baker();
  for (const Garment& garment : baker.garments()) {
    diagnostics.detail(garment_summary(garment, job.character.scene));
  }
  const std::vector<Path> paths = paths_of(outputs, spec.report_paths);
  for (const Path& path : paths) {
    if (options.makes_folders) make_folder(path.parent_path());
  }
  guard_outputs(paths, job);
  const double when_set_up = seconds_since(start);
  const std::unique_ptr<FrameSink> sink =
      options.make_sink ? options.make_sink(baker.scene()) : nullptr;
  WrittenOutputs written = write_outputs(plan, job, outputs, sink.get(), diagnostics);
  diagnostics.flush();

  Json report;
  if (spec.settings.is_measured) {
    report = report_on_inputs(job, request, baker, tracker);
    report["outputs"] = outputs_json(outputs, written.files);
    report["clips"] = clips_json(plan, written);
    add_checks(spec.checks, report);
    add_look_checks(spec.checks, spec.checks_look, report);
    const Path& own = spec.report_paths.summary;
    const Path& summary = own.empty() ? options.batch_summary : own;
    if (add_failure_picture(plan, job, report, summary, outputs, written)) {
      report["outputs"] = outputs_json(outputs, written.files);
    }
    report["warnings"] = diagnostics.shown_warnings();
    const double total = seconds_since(start);
    report["seconds"] = {{"read", when_read},
                         {"set_up", when_set_up - when_read},
                         {"bake", total - when_set_up},
                         {"total", total}};
  }
  commit_with_reports(std::move(written.files), report, spec.report_paths, diagnostics);
  diagnostics.detail(fmt::format("done in {:.2f} s", seconds_since(start)));
  return {files_written(paths_of(outputs)), files_of(spec.report_paths), failed_checks(report),
          std::move(report)};
}

Json check_bake(const TakePlan& plan, const Job& job, FrameSink& sink, Diagnostics& diagnostics) {
  const WrittenOutputs written = write_outputs(plan, job, {}, &sink, diagnostics);
  diagnostics.flush();
  const Json clips = clips_json(plan, written);
  Json checks = Json::array();
  for (std::size_t take = 0; take < clips.size(); ++take) {
    const auto& garments = plan.baker_of(plan.takes()[take]).garments();
    for (std::size_t i = 0; i < garments.size(); ++i) {
      const Json clip{{"name", clips[take]["name"]},
                      {"garments", Json::array({clips[take]["garments"][i]})}};
      Json report{{"outputs", Json::array()}, {"clips", Json::array({clip})}};
      add_checks(job.spec.checks, report);
      add_look_checks(job.spec.checks, true, report);
      for (Json& check : report["checks"]) checks.emplace_back(check)["node"] = garments[i].node;
    }
  }
  return checks;
}

std::vector<Path> planned_outputs(const JobRequest& request) {
  Diagnostics unheard;
  const Job job = load_job(request, unheard);
  const TakePlan plan(job, request);
  return paths_of(outputs_of(job.spec, plan.takes()), job.spec.report_paths);
}

}  // namespace clothbake
