// Shows a command's messages and progress on standard error.
#pragma once

#include <string>

#include "cli/progress.h"
#include "io/pipeline/diagnostics.h"

namespace clothbake {

enum class Verbosity { kQuiet, kNormal, kVerbose };

class Log {
 public:
  void set_verbosity(Verbosity verbosity) { verbosity_ = verbosity; }
  [[nodiscard]] Verbosity verbosity() const { return verbosity_; }

  /// Puts a batch job's name before each message, and does without the progress bar.
  void set_job(const std::string& name) { prefix_ = "[" + name + "] "; }

  void show(Severity severity, const std::string& message);

  /// Returns diagnostics that lead to this log and to standard output. The log must outlive them.
  Diagnostics diagnostics();

 private:
  /// Whether someone is watching, so that a progress bar is welcome.
  [[nodiscard]] bool is_live() const;

  Verbosity verbosity_ = Verbosity::kNormal;
  std::string prefix_;
  ProgressBar bar_;
};

}  // namespace clothbake
