// Builds, writes and merges the JSON reports of batches, which hold a bake report for each job. A
// bake report's paths are relative to its "folder". In memory that is absolute; in a file it is
// relative to the file's own folder.
#pragma once

#include <span>

#include "io/files/json.h"
#include "io/platform/bytes.h"

namespace clothbake {

/// Returns one job's entry in a batch report. `status` is "baked", "skipped" or "failed". `error`
/// may be empty, and `report` null.
Json job_json(const std::string& name, const char* status, const std::string& reason,
              const std::string& error, Json report);

/// Returns a batch report for a list of `job_json` entries. It has no "shard" member yet.
Json batch_report(Json jobs);

/// Returns a batch report unchanged, or wraps a bake report as a batch with one job.
Json as_batch_report(const Json& report);

/// Returns the names of the batch's failed jobs.
std::vector<std::string> failed_jobs(const Json& batch);

/// Returns a bake or batch report as the text of the file at `path`, with its folders made
/// relative.
std::string report_text(Json report, const Path& path);

/// Returns one batch report with all jobs of the reports at `paths`. A shard whose report is
/// missing counts as a failed job.
Json merge_reports(std::span<const Path> paths);

}  // namespace clothbake
