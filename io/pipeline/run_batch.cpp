#include "io/pipeline/run_batch.h"

#include <set>

#include "core/base/names.h"
#include "io/batch/collect.h"
#include "io/batch/records.h"
#include "io/batch/shards.h"
#include "io/files/patterns.h"
#include "io/pipeline/batch_plan.h"
#include "io/pipeline/batch_worker.h"
#include "io/pipeline/output_plan.h"
#include "io/pipeline/write_reports.h"
#include "io/platform/cpu_quota.h"
#include "io/platform/process_pool.h"
#include "io/platform/temporaries.h"
#include "io/report/batch_report.h"
#include "io/report/settings_json.h"

namespace clothbake {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kShardMark = "{shard}";

/// Makes the list's folder the working directory, and the request's paths relative to it.
void enter_folder_of_list(BatchRequest& request, const Shard& shard) {
  const Path folder = fs::absolute(request.list).parent_path();
  const auto moved = [&](const Path& path) {
    return path.is_absolute() ? path : fs::proximate(fs::absolute(path), folder);
  };
  ReportPaths& report_paths = request.report_paths;
  for (Path* path : {&report_paths.report, &report_paths.junit, &report_paths.summary}) {
    const std::string name =
        with_mark_filled(path->native(), kShardMark, std::to_string(shard.index));
    if (!name.empty() && name != "-") *path = moved(name);
  }
  if (request.state) request.state = moved(*request.state);
  if (request.collection) {
    request.collection =
        moved(with_mark_filled(*request.collection, kShardMark, std::to_string(shard.index)));
  }
  request.allowed_folders.emplace_back(".");
  for (std::string& allowed : request.allowed_folders) allowed = fs::absolute(allowed);
  request.list = Path(request.list).filename();
  fs::current_path(folder);
}

/// Removes the temporary files of any of the `share` of jobs whose process was killed.
void remove_leftovers(std::span<const BatchJob> jobs, std::span<const std::size_t> share,
                      const Records& records) {
  std::set<Path> folders{records.folder()};
  for (const std::size_t job : share) {
    for (const Path& output : jobs[job].outputs) {
      folders.insert(final_path(output).parent_path());
    }
  }
  for (const Path& folder : folders) {
    for (const Path& file : find_files(folder / temporaries_pattern("*"))) {
      const auto owner = std::ranges::find_if(share, [&](std::size_t job) {
        return matches(temporaries_pattern(records.tag_of(jobs[job])), file.filename().native());
      });
      if (owner == share.end()) continue;
      make_folder(records.folder());
      const Descriptor claim = records.claim(jobs[*owner]);
      std::error_code error;
      fs::remove(file, error);
    }
  }
}

/// Runs the `stale` jobs, and fills in their `entries`, which have the reasons.
void run_jobs(std::span<const BatchJob> jobs, std::span<const std::size_t> stale,
              const BatchRequest& request, const Records& records,
              std::map<std::size_t, Json>& entries, const Diagnostics& diagnostics) {
  if (stale.empty()) return;
  make_folder(records.folder());
  const int usable = usable_cores();
  const auto cores = static_cast<std::size_t>(std::min(usable, slurm_cores().value_or(usable)));
  const std::size_t parallel_jobs =
      std::min(request.parallel_jobs ? static_cast<std::size_t>(*request.parallel_jobs) : cores,
               stale.size());
  const Path& summary = request.report_paths.summary;
  const auto order_for = [&](std::size_t task) {
    return encode_order({jobs[stale[task]], entries[stale[task]]["reason"], records.folder(),
                         records.list(), request.allowed_folders,
                         static_cast<int>(std::max<std::size_t>(cores / parallel_jobs, 1)),
                         summary == "-" ? Path() : summary});
  };
  run_in_processes(request.worker, stale.size(), parallel_jobs, order_for,
                   [&](std::size_t task, const Outcome& outcome) {
                     Json& entry = entries[stale[task]];
                     if (outcome.crash.empty()) {
                       entry = parse_json(outcome.reply);
                       return;
                     }
                     const BatchJob& job = jobs[stale[task]];
                     entry["error"] = outcome.crash;
                     diagnostics.error(fmt::format("[{}] {}", job.name, outcome.crash));
                     remove_leftovers(jobs, stale.subspan(task, 1), records);
                   });
}

/// Returns the files of those jobs in `entries` that did not fail, and that `records` vouch for.
std::vector<Path> fresh_files(std::span<const BatchJob> jobs,
                              const std::map<std::size_t, Json>& entries, Records records) {
  std::vector<Path> files;
  for (const auto& [job, entry] : entries) {
    if (entry["status"] == "failed") continue;
    const Records::Verdict verdict = records.judge(jobs[job]);
    if (!verdict.reason.empty()) {
      fail(Fault::kOutput, "cannot collect {}: {}", in_quotes(jobs[job].name), verdict.reason);
    }
    files.insert(files.end(), verdict.written.begin(), verdict.written.end());
  }
  return files;
}

std::string plan_text(const std::map<std::size_t, Json>& entries) {
  std::string text;
  for (const auto& [place, entry] : entries) {
    text += printable(fmt::format("{} {}: {}", entry["status"] == "skipped" ? "skip" : "bake",
                                  entry["name"].get<std::string>(),
                                  entry["reason"].get<std::string>())) +
            '\n';
  }
  return text;
}

}  // namespace

void run_batch(BatchRequest request, const Diagnostics& diagnostics) {
  const Shard shard = request.shard ? parse_shard(*request.shard) : slurm_shard().value_or(Shard());
  const Setting list = load_spec(request.list);
  enter_folder_of_list(request, shard);
  const std::vector<Path> report_files = files_of(request.report_paths);
  std::vector<Path> own_files = report_files;
  own_files.emplace_back(request.list);
  const std::vector<BatchJob> jobs =
      plan_batch(read_job_list(list), own_files, request.allowed_folders);

  const Path state = request.state.value_or(".clothbake");
  Records records(state, fs::proximate(fs::absolute(request.list), fs::absolute(state)));
  std::map<std::size_t, Json> entries;
  std::vector<std::size_t> stale;
  const std::vector<std::size_t> share = share_of(jobs, shard);
  for (const std::size_t job : share) {
    auto [reason, report, written] =
        request.forces ? Records::Verdict{"--force is given"} : records.judge(jobs[job]);
    if (!reason.empty()) stale.push_back(job);
    entries[job] = reason.empty() ? job_json(jobs[job].name, "skipped", "it is up to date", "",
                                             std::move(report))
                                  : job_json(jobs[job].name, "failed", reason, "", nullptr);
  }
  if (request.is_dry_run) return diagnostics.print(plan_text(entries));

  if (request.collection) require_empty_collection(*request.collection);
  for (const Path& path : report_files) make_folder(path.parent_path());
  std::vector<Path> inputs{request.list};
  Json identity = Json::array({json_of(list)});
  for (const BatchJob& job : jobs) {
    identity.push_back(job.name);
    inputs.insert(inputs.end(), job.inputs.begin(), job.inputs.end());
  }
  check_outputs(report_files, inputs);  // The plan has added the files that the models point to.
  remove_leftovers(jobs, share, records);
  run_jobs(jobs, stale, request, records, entries, diagnostics);
  if (request.collection) {
    collect_files(fresh_files(jobs, entries, Records(state, records.list())), *request.collection);
  }
  Json results = Json::array();
  for (auto& [place, entry] : entries) results.push_back(std::move(entry));
  Json report = batch_report(std::move(results));
  report["shard"] = {
      {"index", shard.index}, {"count", shard.count}, {"of", hash_of(as_document(identity))}};
  commit_with_reports({}, report, request.report_paths, diagnostics);
  const std::size_t failures = failed_jobs(report).size();
  diagnostics.info(
      fmt::format("{}{} baked, {} up to date, {} failed",
                  shard.count > 1 ? fmt::format("shard {}/{}: ", shard.index, shard.count) : "",
                  stale.size() - failures, entries.size() - stale.size(), failures));
  require_passed_jobs(report);
}

}  // namespace clothbake
