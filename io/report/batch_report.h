// A batch's report holds a bake's for each of its jobs. In memory the "folder" of a bake's report,
// which its paths are relative to, is absolute; in a file it is relative to the file's own.
#pragma once

#include <span>

#include "io/files/bytes.h"
#include "io/files/json.h"

namespace clothbake {

/// `status` is "baked", "skipped" or "failed". `error` may be empty, and `report` null.
Json job_json(const std::string& name, const char* status, const std::string& reason,
              const std::string& error, Json report);

/// Without "shard".
Json batch_report(Json jobs);

/// A batch's report as it is, and a bake's as that of a batch with one job.
Json as_batch_report(const Json& report);

/// The names of the batch's failed jobs.
std::vector<std::string> failed_jobs(const Json& batch);

/// A report of either kind, as the content of the file at `path`.
std::string report_text(Json report, const Path& path);

/// All jobs of the reports in these files. A shard whose report is missing counts as a failed job.
Json merge_reports(std::span<const Path> paths);

}  // namespace clothbake
