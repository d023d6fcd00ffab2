#pragma once

#include "io/batch/job_list.h"
#include "io/files/descriptor.h"
#include "io/files/fingerprint.h"
#include "io/files/json.h"

namespace clothbake {

constexpr int kRecordVersion = 1;

/// What each job's last good bake read and wrote, in a file of its own; so that processes on any
/// number of machines can share the folder.
class Records {
 public:
  /// `list` tells the jobs of one list from those of another.
  Records(Path folder, std::string list) : folder_(std::move(folder)), list_(std::move(list)) {}

  struct Verdict {
    std::string reason;  ///< Why the job is to be baked; empty if it is up to date.
    Json report;         ///< Of its last bake, if it is.
  };

  Verdict judge(const BatchJob& job);

  /// Waits until no other process bakes the job, and keeps them from it while the result is open.
  [[nodiscard]] Descriptor claim(const BatchJob& job) const;

  /// `others` are files that the bake wrote beside those in its report.
  void save(const BatchJob& job, const Json& report, std::span<const Path> others) const;

  [[nodiscard]] std::string tag_of(const BatchJob& job) const;
  [[nodiscard]] const Path& folder() const { return folder_; }

 private:
  [[nodiscard]] Path path_of(const BatchJob& job) const {
    return folder_ / (tag_of(job) + ".json");
  }
  std::string first_change(const Json& files);

  Path folder_;
  std::string list_;
  std::map<std::string, Json> hashes_;  ///< Of the files that have been looked at.
};

}  // namespace clothbake
