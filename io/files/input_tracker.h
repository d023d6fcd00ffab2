// Records which files a bake reads, for its report and for a batch's record.
#pragma once

#include <map>

#include "io/files/fingerprint.h"

namespace clothbake {

/// Records each file that its thread reads while it exists, with the content as it was then. A file
/// that changes during a bake therefore counts as changed afterwards.
class InputTracker {
 public:
  InputTracker();
  InputTracker(const InputTracker&) = delete;
  InputTracker& operator=(const InputTracker&) = delete;
  ~InputTracker();

  /// Tells the calling thread's tracker, if it has one, that `path` was read.
  static void note_read(const Path& path, ByteView content);

  /// Tells it of a file that matters though it was not read, or that would matter if it existed.
  static void note_file(const Path& path);

  [[nodiscard]] const std::map<Path, Fingerprint>& files() const { return files_; }

 private:
  std::map<Path, Fingerprint> files_;
  InputTracker* outer_;
};

}  // namespace clothbake
