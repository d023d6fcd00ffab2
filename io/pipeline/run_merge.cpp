#include "io/pipeline/run_merge.h"

#include "core/base/error.h"
#include "io/pipeline/output_guard.h"
#include "io/pipeline/write_reports.h"
#include "io/report/batch_report.h"

namespace clothbake {

void run_merge(const MergeRequest& request, Diagnostics& diagnostics) {
  guard_outputs(files_of(request.report_paths), request.reports);
  const Json report = merge_reports(request.reports);
  try {
    commit_with_reports({}, report, request.report_paths, diagnostics);
  } catch (const Json::exception&) {
    fail(Fault::kInput, "one of the reports is damaged; write them again");
  }
  for (const Json& job : report["jobs"]) {
    const Json& error = member(job, "error");
    if (error.is_string()) {
      diagnostics.error(
          fmt::format("[{}] {}", job["name"].get<std::string>(), error.get<std::string>()));
    }
  }
  require_passed_jobs(report);
  diagnostics.info(fmt::format("all {} job(s) passed", report["jobs"].size()));
}

}  // namespace clothbake
