#include "cli/log.h"

#include <fmt/color.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include "core/base/names.h"
#include "io/files/output.h"

namespace clothbake {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_capable_terminal() { return standard_error_is_terminal() && environment("TERM") != "dumb"; }

}  // namespace

void Log::show(Severity severity, const std::string& message) {
  constexpr std::array kLeastShown{Severity::kError, Severity::kInfo, Severity::kDetail};
  if (severity < kLeastShown[static_cast<std::size_t>(verbosity_)]) return;
  bar_.clear();
  std::string label;
  if (severity >= Severity::kWarning) {
    const bool is_error = severity == Severity::kError;
    const fmt::text_style style =
        fmt::emphasis::bold |
        fmt::fg(is_error ? fmt::terminal_color::red : fmt::terminal_color::yellow);
    const bool has_colour = is_capable_terminal() && environment("NO_COLOR").empty();
    label =
        fmt::format(has_colour ? style : fmt::text_style(), "{}:", is_error ? "error" : "warning") +
        ' ';
  }
  std::fputs((label + printable(prefix_ + message) + '\n').c_str(), stderr);
}

Diagnostics Log::diagnostics() {
  Listener listener{
      .on_message = [this](Severity severity, const std::string& text) { show(severity, text); },
      .on_print = write_standard_output};
  if (is_live()) listener.on_progress = [this](double share) { bar_.show(share); };
  return Diagnostics(std::move(listener));
}

bool Log::is_live() const {
  return prefix_.empty() && verbosity_ != Verbosity::kQuiet && is_capable_terminal();
}

}  // namespace clothbake
