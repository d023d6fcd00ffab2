// Checks a batch's jobs against each other before any of them runs.
#pragma once

#include "io/batch/job_list.h"
#include "io/pipeline/load_job.h"

namespace clothbake {

JobRequest request_of(const BatchJob& job, const std::vector<std::string>& allowed_folders = {});

/// Finds each job's files, and gives each job a name of its own. It drops the inputs that a pattern
/// found but that are the batch's own earlier outputs, and refuses jobs that would write the same
/// file or one that a job reads. `others` are the files that the batch itself reads or writes.
std::vector<BatchJob> plan_batch(std::vector<BatchJob> jobs, std::span<const Path> others,
                                 const std::vector<std::string>& allowed_folders);

}  // namespace clothbake
