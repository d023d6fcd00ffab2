#include "cli/bake.h"

#include <algorithm>

#include "cli/log.h"
#include "cli/paperwork.h"
#include "cli/progress.h"
#include "cli/remarks.h"
#include "cli/writing.h"
#include "core/base/error.h"
#include "io/report/report.h"
#include "io/report/settings_json.h"

namespace clothbake {
namespace {

void check_formats(const Spec& spec, Caches caches) {
  if (spec.outputs.empty() && spec.previews.empty()) {
    fail(Fault::kUsage, "name an output, as in -o baked.glb");
  }
  for (const Path& path : spec.previews) format_of(path, Purpose::kPicture);
  if (caches == Caches::kLeftOut) return;
  for (const Path& path : spec.outputs) format_of(path, Purpose::kCache);
}

bool asks_for_report(const Spec& spec) {
  const auto& [report, junit, summary, depfile] = spec.paperwork;
  return !spec.checks.empty() || !report.empty() || !junit.empty() || !summary.empty() ||
         !depfile.empty();
}

std::vector<Take> takes_of(const Job& job, const JobArguments& arguments) {
  return within(arguments.input,
                [&] { return plan_takes(job.character.scene, job.spec.settings.timing); });
}

std::vector<Output> outputs_of(const Spec& spec, std::span<const Take> takes) {
  std::vector<Output> outputs;
  add_outputs(spec.outputs, Purpose::kCache, takes, outputs);
  add_outputs(spec.previews, Purpose::kPicture, takes, outputs);
  return outputs;
}

std::vector<Path> paths_of(std::span<const Output> outputs, const Spec& spec) {
  std::vector<Path> paths = files_of(spec.paperwork);
  std::ranges::transform(outputs, std::back_inserter(paths), &Output::path);
  return paths;
}

void remark_on_job(const Job& job, const JobArguments& arguments, std::span<const Take> takes,
                   Warnings& warnings) {
  const BakeSettings& settings = job.spec.settings;
  if (arguments.spec && settings.cloths.empty() && settings.skins.empty()) {
    warnings.add("{} has no [[cloth]] or [[skin]], so only the plain skinning is baked",
                 *arguments.spec);
  }
  if (settings.cloths.empty() && job.spec.checks.size() > job.spec.checks.count("max_bytes")) {
    warnings.add("there is no cloth, so [check] has nothing to measure but max_bytes");
  }
  for (const char* key : {"max_bytes", "max_packing_error"}) {
    if (job.spec.outputs.empty() && job.spec.checks.contains(key)) {
      warnings.add("no cache is written, so {} has nothing to measure", key);
    }
  }
  for (const Take& take : takes) {
    if (take.clip != nullptr) warn_of_caveats(*take.clip, warnings);
  }
  if (!job.spec.outputs.empty()) remark_on_idle_options(job.spec, warnings);
}

Json outputs_json(std::span<const Output> outputs, std::span<FileSet> files) {
  Json list = Json::array();
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    for (OutputFile& file : files[i]) {
      Json& json = list.emplace_back(file_json(file.path(), fingerprint_of(file.map().bytes())));
      json["kind"] = outputs[i].format->purpose == Purpose::kCache ? "cache" : "picture";
      json["part_of"] = outputs[i].path.string();
    }
  }
  return list;
}

/// All of a report but for what the frames and the outputs add.
Json report_on_inputs(const Job& job, const JobArguments& arguments, const Baker& baker,
                      const Journal& journal) {
  for (const Path& path : job.files) Journal::note_file(path);
  Json report = report_header("bake");
  report["folder"] = std::filesystem::current_path().string();
  report["input"] = arguments.input;
  for (const auto& [path, fingerprint] : journal.files()) {
    report["inputs"].push_back(file_json(path, fingerprint));
  }
  report["settings"] = settings_json(job.spec, job.tree, baker.scene(), baker.garments());
  report["warnings"] = logged_warnings();
  return report;
}

}  // namespace

void bake(const JobArguments& arguments, Caches caches) {
  require_passed_checks(bake_unchecked(arguments, caches).report);
}

Baked bake_unchecked(const JobArguments& arguments, Caches caches) {
  const Clock::time_point start = Clock::now();
  const Journal journal;
  Warnings warnings;
  Job job = load_job(arguments, warnings, [&](const Spec& spec) { check_formats(spec, caches); });
  Spec& spec = job.spec;
  if (caches == Caches::kLeftOut) {
    spec.outputs.clear();
    spec.checks.clear();
    spec.paperwork = {};
  }
  spec.settings.is_measured = arguments.is_in_batch || asks_for_report(spec);
  const std::vector<Take> takes = takes_of(job, arguments);
  remark_on_job(job, arguments, takes, warnings);
  const std::vector<Output> outputs = outputs_of(spec, takes);
  const double when_read = seconds_since(start);

  const Baker baker(job.character.scene, spec.settings, warnings);
  for (const Garment& garment : baker.garments()) describe(garment, job.character.scene);
  const std::vector<Path> paths = paths_of(outputs, spec);
  for (const Path& path : paths) {
    if (arguments.is_in_batch) make_folder(path.parent_path());
  }
  check_outputs(paths, job);
  const double when_set_up = seconds_since(start);
  Written written = write_outputs(baker, job, takes, outputs, warnings);
  log_warnings(warnings);

  Json report;
  if (spec.settings.is_measured) {
    report = report_on_inputs(job, arguments, baker, journal);
    report["outputs"] = outputs_json(outputs, written.files);
    for (std::size_t i = 0; i < takes.size(); ++i) {
      report["clips"].push_back(clip_json(baker, takes[i], written.measures[i], written.errors));
    }
    add_checks(spec.checks, report);
    const double total = seconds_since(start);
    report["seconds"] = {{"read", when_read},
                         {"set_up", when_set_up - when_read},
                         {"bake", total - when_set_up},
                         {"total", total}};
  }
  publish_with_paperwork(std::move(written.files), report, spec.paperwork);
  log_detail(fmt::format("done in {:.2f} s", seconds_since(start)));
  return {std::move(report), files_of(spec.paperwork)};
}

std::vector<Path> planned_outputs(const JobArguments& arguments) {
  set_verbosity(Verbosity::kQuiet);
  Warnings unheard;
  const Job job = load_job(arguments, unheard);
  const std::vector<Take> takes = takes_of(job, arguments);
  return paths_of(outputs_of(job.spec, takes), job.spec);
}

}  // namespace clothbake
