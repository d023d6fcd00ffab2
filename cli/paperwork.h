#pragma once

#include "cli/publish.h"
#include "io/files/json.h"
#include "io/spec/spec.h"

namespace clothbake {

/// Publishes the `outputs`, and with them the report of a bake or a batch in each form that is
/// asked for.
void publish_with_paperwork(std::vector<FileSet> outputs, const Json& report,
                            const Paperwork& paperwork);

/// Logs the failed checks of a bake's report, and fails if there are any.
void require_passed_checks(const Json& report);

/// The same for the jobs of a batch's report.
void require_passed_jobs(const Json& batch);

}  // namespace clothbake
