#include "cli/failure.h"

#include <new>

#include "cli/log.h"
#include "cli/signals.h"
#include "core/base/cancellation.h"

namespace clothbake {

Error current_failure() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const Cancelled&) {
    log_error("stopped; nothing unfinished was written");
    end_by_signal();
  } catch (const std::bad_alloc&) {
    return {Fault::kInput, "out of memory; the input is too large for this machine"};
  } catch (const std::exception& error) {
    return {Fault::kInput, fmt::format("the input could not be handled: {}", error.what())};
  }
}

}  // namespace clothbake
