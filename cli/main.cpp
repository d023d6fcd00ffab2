#include "cli/command_line.h"
#include "cli/error_handling.h"
#include "io/platform/allocator.h"
#include "io/platform/cpu_quota.h"
#include "io/platform/exit_guard.h"
#include "io/platform/signals.h"

int main(int argc, char** argv) {
  clothbake::handle_signals();
  clothbake::start_openmp();
  clothbake::keep_freed_memory();
  return clothbake::guard_exit([&] {
    clothbake::Log log;
    try {
      clothbake::run_command({argv, static_cast<std::size_t>(argc)}, log);
      return 0;
    } catch (...) {
      return clothbake::report_failure(log);
    }
  });
}
