#include "cli/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <unistd.h>

#include <cstdlib>
#include <set>

#include "core/base/names.h"

namespace clothbake {
namespace {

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

void write(spdlog::level::level_enum level, const std::string& message) {
  logger().set_pattern(level >= spdlog::level::warn ? "%^%l:%$ %v" : "%v");
  logger().log(level, "{}", printable(message));
}

}  // namespace

void set_verbosity(Verbosity verbosity) {
  if (verbosity == Verbosity::kQuiet) logger().set_level(spdlog::level::err);
  if (verbosity == Verbosity::kVerbose) logger().set_level(spdlog::level::debug);
}

bool log_is_live() {
  return logger().should_log(spdlog::level::info) && isatty(STDERR_FILENO) != 0 &&
         environment("TERM") != "dumb";
}

void log_error(const std::string& message) { write(spdlog::level::err, message); }
void log_info(const std::string& message) { write(spdlog::level::info, message); }
void log_detail(const std::string& message) { write(spdlog::level::debug, message); }

void log_warnings(Warnings& warnings) {
  static std::set<std::string> shown;
  for (const std::string& note : warnings.take_notes()) {
    if (shown.insert(note).second) log_info(note);
  }
  for (const std::string& message : warnings.take()) {
    if (shown.insert(message).second) write(spdlog::level::warn, message);
  }
}

}  // namespace clothbake
