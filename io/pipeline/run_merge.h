// What `clothbake merge` does: joins reports, and fails if any of their jobs did.
#pragma once

#include "io/pipeline/diagnostics.h"
#include "io/spec/spec.h"

namespace clothbake {

struct MergeRequest {
  std::vector<Path> reports;
  ReportPaths report_paths;
};

void run_merge(const MergeRequest& request, Diagnostics& diagnostics);

}  // namespace clothbake
