#include "cli/arguments.h"
#include "cli/failure.h"
#include "cli/log.h"
#include "cli/signals.h"

int main(int argc, char** argv) {
  clothbake::handle_signals();
  try {
    clothbake::run_command({argv, static_cast<std::size_t>(argc)});
    return 0;
  } catch (...) {
    const clothbake::Error error = clothbake::current_failure();
    clothbake::log_error(error.what());
    return static_cast<int>(error.fault());
  }
}
