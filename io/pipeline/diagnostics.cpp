#include "io/pipeline/diagnostics.h"

#include <new>

#include "core/base/cancellation.h"

namespace clothbake {

void Diagnostics::flush() {
  for (const std::string& note : waiting_.take_notes()) {
    if (shown_.insert(note).second) info(note);
  }
  const std::vector<std::string> messages = waiting_.take();
  for (const std::string& message : messages) {
    if (!shown_.insert(message).second) continue;
    shown_warnings_.push_back(message);
    show(is_strict_ ? Severity::kError : Severity::kWarning, message);
  }
  if (is_strict_ && !messages.empty()) {
    fail(Fault::kCheck, "--strict allows no warning, and there {}; nothing was written",
         messages.size() == 1 ? "is one" : fmt::format("are {}", messages.size()));
  }
}

void Diagnostics::progress(double share) const {
  if (listener_.on_progress) listener_.on_progress(share);
}

void Diagnostics::print(std::string_view text) const {
  if (listener_.on_print) listener_.on_print(text);
}

void Diagnostics::require_none(const std::vector<std::string>& failures) const {
  if (failures.empty()) return;
  for (std::size_t i = 0; i + 1 < failures.size(); ++i) error(failures[i]);
  fail(Fault::kCheck, "{}", failures.back());
}

void Diagnostics::show(Severity severity, const std::string& message) const {
  if (listener_.on_message) listener_.on_message(severity, message);
}

Error current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const Cancelled&) {
    throw;
  } catch (const std::bad_alloc&) {
    return {Fault::kInput, "out of memory; the input is too large for this machine"};
  } catch (const std::exception& error) {
    return {Fault::kInput, fmt::format("the input could not be handled: {}", error.what())};
  }
}

}  // namespace clothbake
