#include "io/pipeline/write_reports.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/names.h"
#include "io/report/batch_report.h"
#include "io/report/depfile.h"
#include "io/report/junit.h"
#include "io/report/summary.h"

namespace clothbake {

void commit_with_reports(std::vector<FileSet> outputs, const Json& report,
                         const ReportPaths& report_paths, const Diagnostics& diagnostics) {
  std::string printed;
  const auto add = [&](const Path& path, const std::string& text) {
    if (path == "-") {
      printed += text;
    } else {
      outputs.emplace_back().push_back(closed_file(path, text));
    }
  };
  if (!report_paths.report.empty()) {
    add(report_paths.report, report_text(report, report_paths.report));
  }
  if (!report_paths.junit.empty()) add(report_paths.junit, junit_xml(as_batch_report(report)));
  if (!report_paths.summary.empty()) {
    add(report_paths.summary, markdown_summary(as_batch_report(report), report_paths.summary));
  }
  if (!report_paths.depfile.empty()) {
    add(report_paths.depfile, depfile_text(report));
    for (const std::string& remark : depfile_remarks(report)) diagnostics.info(remark);
  }
  diagnostics.print(printed);  // First, since a failure must leave the old outputs.
  commit_outputs(outputs, diagnostics);
}

std::vector<std::string> failed_checks(const Json& report) {
  std::vector<std::string> failures;
  for (const Json& check : member(report, "checks")) {
    if (check["passed"] != true) failures.push_back(check["message"]);
  }
  return failures;
}

void require_passed_jobs(const Json& batch) {
  const std::vector<std::string> names = failed_jobs(batch);
  if (names.empty()) return;
  fail(Fault::kCheck, "{} of {} job(s) failed: {}", names.size(), batch["jobs"].size(),
       listed(names, names.size()));
}

}  // namespace clothbake
