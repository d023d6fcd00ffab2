#include "cli/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <unistd.h>

#include <cstdlib>
#include <set>

#include "core/base/error.h"
#include "core/base/names.h"

namespace clothbake {
namespace {

bool warnings_are_errors = false;
std::string log_prefix;
std::vector<std::string> warnings_so_far;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    const auto colour =
        environment("NO_COLOR").empty() ? spdlog::color_mode::automatic : spdlog::color_mode::never;
    return spdlog::logger("clothbake",
                          std::make_shared<spdlog::sinks::stderr_color_sink_st>(colour));
  }();
  return instance;
}

void log_at(spdlog::level::level_enum level, const std::string& message) {
  logger().set_pattern(level >= spdlog::level::warn ? "%^%l:%$ %v" : "%v");
  logger().log(level, "{}", printable(log_prefix + message));
}

}  // namespace

void set_verbosity(Verbosity verbosity) {
  if (verbosity == Verbosity::kQuiet) logger().set_level(spdlog::level::err);
  if (verbosity == Verbosity::kVerbose) logger().set_level(spdlog::level::debug);
}

void set_strict(bool is_strict) { warnings_are_errors = is_strict; }

void set_log_prefix(const std::string& job) { log_prefix = fmt::format("[{}] ", job); }

bool log_is_live() {
  return log_prefix.empty() && logger().should_log(spdlog::level::info) &&
         isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb";
}

void log_error(const std::string& message) { log_at(spdlog::level::err, message); }
void log_info(const std::string& message) { log_at(spdlog::level::info, message); }
void log_detail(const std::string& message) { log_at(spdlog::level::debug, message); }

void fail_with_all(const std::vector<std::string>& messages) {
  if (messages.empty()) return;
  std::for_each(messages.begin(), messages.end() - 1, log_error);
  fail(Fault::kCheck, "{}", messages.back());
}

void log_warnings(Warnings& warnings) {
  static std::set<std::string> shown;
  for (const std::string& note : warnings.take_notes()) {
    if (shown.insert(note).second) log_info(note);
  }
  const std::vector<std::string> messages = warnings.take();
  for (const std::string& message : messages) {
    if (!shown.insert(message).second) continue;
    warnings_so_far.push_back(message);
    log_at(warnings_are_errors ? spdlog::level::err : spdlog::level::warn, message);
  }
  if (warnings_are_errors && !messages.empty()) {
    fail(Fault::kCheck, "--strict allows no warning, and there {}; nothing was written",
         messages.size() == 1 ? "is one" : fmt::format("are {}", messages.size()));
  }
}

const std::vector<std::string>& logged_warnings() { return warnings_so_far; }

}  // namespace clothbake
