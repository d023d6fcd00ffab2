#include "io/report/batch_report.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "io/files/input.h"
#include "io/report/report.h"

namespace clothbake {
namespace {

constexpr std::size_t kLargestReport = std::size_t{1} << 30U;

template <class Change>
void change_folders(Json& report, const Change& change) {
  if (report.contains("folder")) {
    report["folder"] = change(Path(report["folder"].get<std::string>())).string();
  }
  if (!report.contains("jobs")) return;
  for (Json& job : report["jobs"]) change_folders(job["report"], change);
}

Path folder_of_report(const Path& path) { return weakly_canonical(absolute(path).parent_path()); }

Json load_report(const Path& path) {
  const std::string text = read_text(path, kLargestReport);
  return within(path.string(), [&] {
    Json report = parse_json(text);
    const Json& kind = member(report, "kind");
    if (!member(report, "version").is_number() || (kind != "bake" && kind != "batch")) {
      fail(Fault::kInput, "it is not a report of bake or batch");
    }
    if (report["version"] > kReportVersion) {
      fail(Fault::kInput, "this clothbake reads reports up to version {}; use a newer one",
           kReportVersion);
    }
    change_folders(report, [&](const Path& folder) {
      return (folder_of_report(path) / folder).lexically_normal();
    });
    return as_batch_report(report);
  });
}

/// The report file of each shard, keyed by the batch's job hash and shard count, then by index.
using ShardFiles = std::map<std::pair<std::string, int>, std::map<int, Path>>;

void add_missing_shards(const ShardFiles& shards, Json& jobs) {
  constexpr std::size_t kMostNamed = 100;
  for (const auto& [run, files] : shards) {
    const std::string error = fmt::format(
        "there is no report of it for the same jobs as {} has; run it again, or name its report "
        "too",
        files.begin()->second.string());
    std::size_t named = 0;
    for (int index = 1; index <= run.second && named < kMostNamed; ++index) {
      if (files.contains(index)) continue;
      jobs.push_back(
          job_json(fmt::format("shard {}/{}", index, run.second), "failed", "", error, nullptr));
      ++named;
    }
  }
}

}  // namespace

Json job_json(const std::string& name, const char* status, const std::string& reason,
              const std::string& error, Json report) {
  return {{"name", name},
          {"status", status},
          {"reason", reason},
          {"error", error.empty() ? Json() : Json(error)},
          {"report", std::move(report)}};
}

Json batch_report(Json jobs) {
  Json report = report_header("batch");
  report["jobs"] = std::move(jobs);
  report["passed"] = failed_jobs(report).empty();
  return report;
}

Json as_batch_report(const Json& report) {
  if (report.at("kind") == "batch") return report;
  return batch_report(Json::array({job_json(
      report.at("input"), report.at("passed") == true ? "baked" : "failed", "", "", report)}));
}

std::vector<std::string> failed_jobs(const Json& batch) {
  std::vector<std::string> names;
  for (const Json& job : batch.at("jobs")) {
    if (job.at("status") == "failed") names.push_back(job.at("name"));
  }
  return names;
}

std::string report_text(Json report, const Path& path) {
  change_folders(report,
                 [&](const Path& folder) { return proximate(folder, folder_of_report(path)); });
  return printable_json(as_document(report));
}

Json merge_reports(std::span<const Path> paths) {
  Json jobs = Json::array();
  ShardFiles shards;
  std::map<Json, Path> seen;
  for (const Path& path : paths) {
    const auto require_new = [&](const auto& entry, const char* what) {
      if (entry.second) return;
      fail(Fault::kUsage, "{} and {} tell of the same {}; name one", entry.first->second.string(),
           path.string(), what);
    };
    try {
      const Json report = load_report(path);
      failed_jobs(report);
      if (const Json& shard = member(report, "shard"); !shard.is_null()) {
        const std::pair<std::string, int> run{shard.at("of"), shard.at("count")};
        require_new(shards[run].try_emplace(shard.at("index").get<int>(), path), "shard");
      }
      for (const Json& job : report["jobs"]) {
        require_new(seen.try_emplace(jobs.emplace_back(job), path), "job");
      }
    } catch (const Json::exception&) {
      fail(Fault::kInput, "{}: the report is damaged; write it again", path.string());
    }
  }
  add_missing_shards(shards, jobs);
  std::stable_sort(jobs.begin(), jobs.end(),
                   [](const Json& a, const Json& b) { return a.at("name") < b.at("name"); });
  return batch_report(std::move(jobs));
}

}  // namespace clothbake
