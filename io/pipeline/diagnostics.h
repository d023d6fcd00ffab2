// Where one command's messages, progress and printed output go. Each command has its own, so that
// several can run in one process.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/base/warnings.h"

namespace clothbake {

enum class Severity { kDetail, kInfo, kWarning, kError };

/// The caller's side of a command. Any of the functions may be empty. They are called on the
/// thread that runs the command.
struct Listener {
  std::function<void(Severity, const std::string&)> on_message;
  std::function<void(double share)> on_progress;   ///< From 0 to 1.
  std::function<void(std::string_view)> on_print;  ///< Takes what is meant for standard output.
};

class Diagnostics {
 public:
  explicit Diagnostics(Listener listener = {}) : listener_(std::move(listener)) {}

  /// Returns the list in which warnings and notes wait until `flush` shows them.
  Warnings& warnings() { return waiting_; }

  /// Makes `flush` fail if it finds a warning.
  void set_strict(bool is_strict) { is_strict_ = is_strict; }

  /// Shows the waiting notes and warnings, except those that were shown before.
  void flush();

  /// Returns the warnings that `flush` has shown.
  [[nodiscard]] const std::vector<std::string>& shown_warnings() const { return shown_warnings_; }

  void detail(const std::string& message) const { show(Severity::kDetail, message); }
  void info(const std::string& message) const { show(Severity::kInfo, message); }
  void error(const std::string& message) const { show(Severity::kError, message); }
  void progress(double share) const;
  void print(std::string_view text) const;

  /// Fails as a check does if there are any `failures`. The last is thrown, and the rest are shown.
  void require_none(const std::vector<std::string>& failures) const;

 private:
  void show(Severity severity, const std::string& message) const;

  Listener listener_;
  Warnings waiting_;
  bool is_strict_ = false;
  std::set<std::string> shown_;
  std::vector<std::string> shown_warnings_;
};

/// Returns the exception that is being handled as an `Error`. It rethrows a `Cancelled`.
Error current_error();

}  // namespace clothbake
