// Writes the report of a bake or a batch in each form that is asked for, and reads its verdict.
#pragma once

#include "io/files/json.h"
#include "io/pipeline/commit_outputs.h"
#include "io/spec/spec.h"

namespace clothbake {

/// Commits the `outputs` together with the report's files. A form whose path is "-" is printed.
void commit_with_reports(std::vector<FileSet> outputs, const Json& report,
                         const ReportPaths& report_paths, const Diagnostics& diagnostics);

/// Returns the message of each failed check in a bake's report.
std::vector<std::string> failed_checks(const Json& report);

/// Fails as a check does if any job in a batch's report has failed.
void require_passed_jobs(const Json& batch);

}  // namespace clothbake
