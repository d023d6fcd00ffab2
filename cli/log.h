// The log, on standard error.
#pragma once

#include <string>

#include "core/base/warnings.h"

namespace clothbake {

enum class Verbosity { kQuiet, kNormal, kVerbose };

void set_verbosity(Verbosity verbosity);

/// Makes `log_warnings` fail if there are any.
void set_strict(bool is_strict);

/// Puts a job's name before each message, and does without the progress bar.
void set_log_prefix(const std::string& job);

/// Whether someone is watching, so that a progress bar is welcome.
bool log_is_live();

void log_error(const std::string& message);
void log_info(const std::string& message);
void log_detail(const std::string& message);

/// Fails as a check does, with a line for each message; unless there are none.
void fail_with_all(const std::vector<std::string>& messages);

/// Shows the notes and warnings that are waiting, but none that was shown before.
void log_warnings(Warnings& warnings);

/// Those that have been shown, or would have been but for -q.
const std::vector<std::string>& logged_warnings();

}  // namespace clothbake
