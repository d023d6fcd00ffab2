#include <csignal>
#include <new>

#include "cli/arguments.h"
#include "cli/log.h"
#include "core/base/cancellation.h"
#include "core/base/error.h"

namespace {

using clothbake::Fault;

volatile std::sig_atomic_t received_signal = 0;

void request_stop(int signal) {
  received_signal = signal;
  clothbake::stop_requested = true;
}

/// A first signal stops the work and removes its temporary files; a second ends it at once.
void handle_signals() {
  struct sigaction action {};
  action.sa_handler = request_stop;
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // One that is ignored, as under nohup, stays so.
    if (std::signal(signal, SIG_IGN) != SIG_IGN) sigaction(signal, &action, nullptr);
  }
  // Writes that these would punish fail instead, and are reported.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
}

int report(Fault fault, const std::string& message) {
  clothbake::log_error(message);
  return static_cast<int>(fault);
}

}  // namespace

int main(int argc, char** argv) {
  handle_signals();
  try {
    clothbake::run_command({argv, static_cast<std::size_t>(argc)});
    return 0;
  } catch (const clothbake::Error& error) {
    return report(error.fault(), error.what());
  } catch (const clothbake::Cancelled&) {
    clothbake::log_error("stopped; nothing was written");
    return std::raise(received_signal);
  } catch (const std::bad_alloc&) {
    return report(Fault::kInput, "out of memory; the input is too large for this machine");
  } catch (const std::exception& error) {
    return report(Fault::kInput, fmt::format("the input could not be handled: {}", error.what()));
  }
}
