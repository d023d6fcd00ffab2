#include "io/platform/exit_guard.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "core/base/error.h"
#include "io/platform/temporaries.h"

namespace clothbake {
namespace {

std::atomic<bool> has_ended{false};

void end_after_library_exit() {
  if (has_ended) return;
  abandon_temporaries();
  std::fputs("error: a thread could not be started; allow more memory, or use --threads 1\n",
             stderr);
  std::_Exit(static_cast<int>(Fault::kInput));
}

/// Where GCC's OpenMP library exits, LLVM's aborts. Any other abort takes its course.
void end_after_library_abort(int /*signal*/) {
  // NOLINTNEXTLINE(bugprone-signal-handler): an abort runs this on the thread that asked for it.
  if (errno == ENOMEM || errno == EAGAIN) end_after_library_exit();
}

}  // namespace

int guard_exit(const std::function<int()>& program) {
  std::atexit(end_after_library_exit);
  std::signal(SIGABRT, end_after_library_abort);
  const int status = program();
  has_ended = true;
  return status;
}

}  // namespace clothbake
