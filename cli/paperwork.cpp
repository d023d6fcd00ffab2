#include "cli/paperwork.h"

#include <fmt/format.h>

#include "cli/log.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "io/report/batch_report.h"
#include "io/report/depfile.h"
#include "io/report/junit.h"
#include "io/report/summary.h"

namespace clothbake {

void publish_with_paperwork(std::vector<FileSet> outputs, const Json& report,
                            const Paperwork& paperwork) {
  std::string printed;
  const auto add = [&](const Path& path, const std::string& text) {
    if (path == "-") {
      printed += text;
    } else {
      outputs.emplace_back().push_back(closed_file(path, text));
    }
  };
  if (!paperwork.report.empty()) add(paperwork.report, report_text(report, paperwork.report));
  if (!paperwork.junit.empty()) add(paperwork.junit, junit_xml(as_batch_report(report)));
  if (!paperwork.summary.empty()) {
    add(paperwork.summary, markdown_summary(as_batch_report(report), paperwork.summary));
  }
  if (!paperwork.depfile.empty()) add(paperwork.depfile, depfile_text(report));
  publish(outputs);
  write_standard_output(printed);
}

void require_passed_checks(const Json& report) {
  std::vector<std::string> failures;
  for (const Json& check : member(report, "checks")) {
    if (check["passed"] != true) failures.push_back(check["message"]);
  }
  fail_with_all(failures);
}

void require_passed_jobs(const Json& batch) {
  const std::vector<std::string> names = failed_jobs(batch);
  if (names.empty()) return;
  fail(Fault::kCheck, "{} of {} job(s) failed: {}", names.size(), batch["jobs"].size(),
       listed(names, names.size()));
}

}  // namespace clothbake
