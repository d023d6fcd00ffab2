#include "cli/batch.h"

#include <set>

#include "cli/bake.h"
#include "cli/batch_plan.h"
#include "cli/cores.h"
#include "cli/failure.h"
#include "cli/log.h"
#include "cli/outputs.h"
#include "cli/paperwork.h"
#include "cli/workers.h"
#include "core/base/names.h"
#include "io/batch/records.h"
#include "io/batch/shards.h"
#include "io/files/patterns.h"
#include "io/files/temporaries.h"
#include "io/report/batch_report.h"
#include "io/report/settings_json.h"

namespace clothbake {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kShardMark = "{shard}";

/// Has the command line's paths hold from the list's folder, and goes there.
void enter_folder_of_list(BatchArguments& arguments, const Shard& shard) {
  const Path folder = fs::absolute(arguments.list).parent_path();
  const auto moved = [&](const Path& path) {
    return path.is_absolute() ? path : fs::proximate(fs::absolute(path), folder);
  };
  Paperwork& paperwork = arguments.paperwork;
  for (Path* path : {&paperwork.report, &paperwork.junit, &paperwork.summary}) {
    const std::string name =
        with_mark_filled(path->native(), kShardMark, std::to_string(shard.index));
    if (!name.empty() && name != "-") *path = moved(name);
  }
  if (arguments.state) arguments.state = moved(*arguments.state);
  arguments.allowed_folders.emplace_back(".");
  for (std::string& allowed : arguments.allowed_folders) allowed = fs::absolute(allowed);
  arguments.list = Path(arguments.list).filename();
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

/// In a process of its own. Returns the job's entry in the batch's report.
Json run_job(const BatchJob& job, const JobArguments& arguments, const Records& records,
             const std::string& reason) {
  Baked baked;
  try {
    const Descriptor claim = records.claim(job);
    tag_temporaries(records.tag_of(job));
    baked = bake_unchecked(arguments, Caches::kWritten);
    require_passed_checks(baked.report);
    records.save(job, baked.report, baked.paperwork);
    return job_json(job.name, "baked", reason, "", baked.report);
  } catch (...) {
    const Error error = current_failure();
    log_error(error.what());
    return job_json(job.name, "failed", reason, error.what(),
                    member(baked.report, "passed") == false ? baked.report : Json());
  }
}

/// Runs the `stale` jobs, and fills in their `entries`, which have the reasons.
void run_jobs(std::span<const BatchJob> jobs, std::span<const std::size_t> stale,
              const BatchArguments& arguments, const Records& records,
              std::map<std::size_t, Json>& entries) {
  if (stale.empty()) return;
  make_folder(records.folder());
  const int usable = usable_cores();
  const auto cores = static_cast<std::size_t>(std::min(usable, slurm_cores().value_or(usable)));
  const std::size_t width =
      std::min(arguments.width ? static_cast<std::size_t>(*arguments.width) : cores, stale.size());
  const auto work = [&](std::size_t task) {
    const BatchJob& job = jobs[stale[task]];
    const std::string reason = entries[stale[task]]["reason"];
    set_log_prefix(job.name);
    log_info(fmt::format("baking, since {}", reason));
    limit_cores(static_cast<int>(std::max<std::size_t>(cores / width, 1)));
    JobArguments own = arguments_of(job);
    own.allowed_folders = arguments.allowed_folders;
    return as_document(run_job(job, own, records, reason));
  };
  run_in_processes(stale.size(), width, work, [&](std::size_t task, const Outcome& outcome) {
    Json& entry = entries[stale[task]];
    if (outcome.crash.empty()) {
      entry = parse_json(outcome.reply);
      return;
    }
    const BatchJob& job = jobs[stale[task]];
    entry["error"] = outcome.crash;
    log_error(fmt::format("[{}] {}", job.name, outcome.crash));
    remove_leftovers(jobs, stale.subspan(task, 1), records);
  });
}

void print_plan(const std::map<std::size_t, Json>& entries) {
  std::string text;
  for (const auto& [place, entry] : entries) {
    text += printable(fmt::format("{} {}: {}", entry["status"] == "skipped" ? "skip" : "bake",
                                  entry["name"].get<std::string>(),
                                  entry["reason"].get<std::string>())) +
            '\n';
  }
  write_standard_output(text);
}

}  // namespace

void batch(BatchArguments arguments) {
  const Shard shard =
      arguments.shard ? parse_shard(*arguments.shard) : slurm_shard().value_or(Shard());
  const Setting list = load_spec(arguments.list);
  enter_folder_of_list(arguments, shard);
  const std::vector<Path> papers = files_of(arguments.paperwork);
  std::vector<Path> own_files = papers;
  own_files.emplace_back(arguments.list);
  const std::vector<BatchJob> jobs =
      settle_jobs(read_job_list(list), own_files, arguments.allowed_folders);

  const Path state = arguments.state.value_or(".clothbake");
  Records records(state, fs::proximate(fs::absolute(arguments.list), fs::absolute(state)));
  std::map<std::size_t, Json> entries;
  std::vector<std::size_t> stale;
  const std::vector<std::size_t> share = share_of(jobs, shard);
  for (const std::size_t job : share) {
    auto [reason, report] =
        arguments.forces ? Records::Verdict{"--force is given"} : records.judge(jobs[job]);
    if (!reason.empty()) stale.push_back(job);
    entries[job] = reason.empty() ? job_json(jobs[job].name, "skipped", "it is up to date", "",
                                             std::move(report))
                                  : job_json(jobs[job].name, "failed", reason, "", nullptr);
  }
  if (arguments.is_dry_run) return print_plan(entries);

  for (const Path& path : papers) make_folder(path.parent_path());
  std::vector<Path> inputs{arguments.list};
  Json identity = Json::array({json_of(list)});
  for (const BatchJob& job : jobs) {
    identity.push_back(job.name);
    inputs.insert(inputs.end(), job.inputs.begin(), job.inputs.end());
  }
  check_outputs(papers, inputs);
  remove_leftovers(jobs, share, records);
  run_jobs(jobs, stale, arguments, records, entries);
  Json results = Json::array();
  for (auto& [place, entry] : entries) results.push_back(std::move(entry));
  Json report = batch_report(std::move(results));
  report["shard"] = {
      {"index", shard.index}, {"count", shard.count}, {"of", hash_of(as_document(identity))}};
  publish_with_paperwork({}, report, arguments.paperwork);
  const std::size_t failures = failed_jobs(report).size();
  log_info(
      fmt::format("{}{} baked, {} up to date, {} failed",
                  shard.count > 1 ? fmt::format("shard {}/{}: ", shard.index, shard.count) : "",
                  stale.size() - failures, entries.size() - stale.size(), failures));
  require_passed_jobs(report);
}

}  // namespace clothbake
