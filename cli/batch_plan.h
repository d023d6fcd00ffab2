// The jobs of a list, checked against each other.
#pragma once

#include "cli/job.h"
#include "io/batch/job_list.h"

namespace clothbake {

JobArguments arguments_of(const BatchJob& job);

/// Finds each job's files. Drops the inputs that a pattern found but that are the batch's own
/// outputs, gives each job a name of its own, and refuses jobs that would write one file or read
/// what another writes. `others` are files that the batch itself reads or writes.
std::vector<BatchJob> settle_jobs(std::vector<BatchJob> jobs, std::span<const Path> others,
                                  const std::vector<std::string>& allowed_folders);

}  // namespace clothbake
