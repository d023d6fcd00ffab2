// What `clothbake batch` does: finds the jobs of a list that have changed, and bakes each in a
// process of its own, so that one that crashes takes no other with it.
#pragma once

#include "io/pipeline/diagnostics.h"
#include "io/spec/spec.h"

namespace clothbake {

struct BatchRequest {
  std::string list;
  std::optional<int> parallel_jobs;
  std::optional<std::string> shard;
  std::optional<std::string> state;
  bool is_dry_run = false;
  bool forces = false;
  std::vector<std::string> allowed_folders;
  ReportPaths report_paths;
  /// The command that starts a program which answers a `WorkOrder` with `run_order`.
  std::vector<std::string> worker;
  std::optional<std::string> collection;  ///< The folder that the fresh bakes are copied to.
};

/// Runs the batch, and fails as a check does if any job failed. It makes the list's folder the
/// working directory and waits for child processes, so it needs the process to itself.
void run_batch(BatchRequest request, const Diagnostics& diagnostics);

}  // namespace clothbake
