#include "cli/merge.h"

#include "cli/log.h"
#include "cli/paperwork.h"
#include "core/base/error.h"
#include "io/output_guard.h"
#include "io/report/batch_report.h"

namespace clothbake {

void merge(const MergeArguments& arguments) {
  guard_outputs(files_of(arguments.paperwork), arguments.reports);
  const Json report = merge_reports(arguments.reports);
  try {
    publish_with_paperwork({}, report, arguments.paperwork);
  } catch (const Json::exception&) {
    fail(Fault::kInput, "one of the reports is damaged; write them again");
  }
  for (const Json& job : report["jobs"]) {
    const Json& error = member(job, "error");
    if (error.is_string()) {
      log_error(fmt::format("[{}] {}", job["name"].get<std::string>(), error.get<std::string>()));
    }
  }
  require_passed_jobs(report);
  log_info(fmt::format("all {} job(s) passed", report["jobs"].size()));
}

}  // namespace clothbake
