// Keeps a record on disk of each batch job's last successful bake, so that `clothbake batch` can
// skip the jobs that are up to date.
#pragma once

#include "io/batch/job_list.h"
#include "io/files/fingerprint.h"
#include "io/files/json.h"
#include "io/platform/descriptor.h"

namespace clothbake {

constexpr int kRecordVersion = 1;

/// A folder that records what each job's last successful bake read and wrote. Each job has a file
/// of its own, so processes on any number of machines can share the folder.
class Records {
 public:
  /// Uses the records in `folder`. `list` identifies the job list, so that lists can share a
  /// folder.
  Records(Path folder, std::string list) : folder_(std::move(folder)), list_(std::move(list)) {}

  struct Verdict {
    std::string reason;  ///< Why the job must be baked; empty if it is up to date.
    Json report;         ///< The report of its last bake if it is up to date; otherwise null.
    std::vector<Path> written;  ///< The files of a job that is up to date.
  };

  /// Decides whether the job is up to date, by comparing the program's version, the job's settings
  /// and the hashes of its files with its record.
  Verdict judge(const BatchJob& job);

  /// Locks the job, waiting while another process holds it. The lock lasts as long as the returned
  /// descriptor is open.
  [[nodiscard]] Descriptor claim(const BatchJob& job) const;

  /// Records a successful bake. `others` are files that it wrote besides those in its report.
  void save(const BatchJob& job, const Json& report, std::span<const Path> others) const;

  /// Returns a short hash of the list and the job's name, which names the job's files in the
  /// folder.
  [[nodiscard]] std::string tag_of(const BatchJob& job) const;
  [[nodiscard]] const Path& folder() const { return folder_; }
  [[nodiscard]] const std::string& list() const { return list_; }

 private:
  [[nodiscard]] Path path_of(const BatchJob& job) const {
    return folder_ / (tag_of(job) + ".json");
  }
  std::string first_change(const Json& files);

  Path folder_;
  std::string list_;
  /// The hashes computed so far, by path; null for a missing file.
  std::map<std::string, Json> hashes_;
};

}  // namespace clothbake
