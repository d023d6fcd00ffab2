#include "cli/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <array>
#include <cstdlib>

#include "core/base/names.h"
#include "io/files/output.h"

namespace clothbake {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

void Log::show(Severity severity, const std::string& message) {
  constexpr std::array kLeastShown{Severity::kError, Severity::kInfo, Severity::kDetail};
  if (severity < kLeastShown[static_cast<std::size_t>(verbosity_)]) return;
  bar_.clear();
  const auto colour =
      environment("NO_COLOR").empty() ? spdlog::color_mode::automatic : spdlog::color_mode::never;
  spdlog::logger logger("clothbake", std::make_shared<spdlog::sinks::stderr_color_sink_st>(colour));
  constexpr std::array kLevels{spdlog::level::info, spdlog::level::info, spdlog::level::warn,
                               spdlog::level::err};
  logger.set_pattern(severity >= Severity::kWarning ? "%^%l:%$ %v" : "%v");
  logger.log(kLevels[static_cast<std::size_t>(severity)], "{}", printable(prefix_ + message));
}

Diagnostics Log::diagnostics() {
  Listener listener{
      .on_message = [this](Severity severity, const std::string& text) { show(severity, text); },
      .on_print = write_standard_output};
  if (is_live()) listener.on_progress = [this](double share) { bar_.show(share); };
  return Diagnostics(std::move(listener));
}

bool Log::is_live() const {
  return prefix_.empty() && verbosity_ != Verbosity::kQuiet && standard_error_is_terminal() &&
         environment("TERM") != "dumb";
}

}  // namespace clothbake
