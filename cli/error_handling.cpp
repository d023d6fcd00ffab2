#include "cli/error_handling.h"

#include "core/base/cancellation.h"
#include "io/platform/signals.h"

namespace clothbake {

int report_failure(Log& log) try {
  const Error error = current_error();
  log.show(Severity::kError, error.what());
  return static_cast<int>(error.fault());
} catch (const Cancelled&) {
  log.show(Severity::kError, "stopped; nothing unfinished was written");
  end_by_signal();
}

}  // namespace clothbake
