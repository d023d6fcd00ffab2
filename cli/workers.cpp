#include "cli/workers.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <map>
#include <thread>

#include "cli/failure.h"
#include "cli/signals.h"
#include "core/base/cancellation.h"
#include "io/files/descriptor.h"

namespace clothbake {
namespace {

/// Longer than the workers', so that they have tidied up by the time that this process ends.
constexpr std::chrono::milliseconds kParentsGrace{900};
constexpr std::chrono::milliseconds kPollingPause{2};

struct Worker {
  std::size_t task;
  Descriptor reply;  ///< A file in memory, which never blocks as a pipe would.
};

[[noreturn]] void run_as_worker(const std::function<Bytes()>& work, int reply, pid_t parent) {
  handle_signals();
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != parent) end_by_signal();
  try {
    const Bytes bytes = work();
    _exit(write(reply, bytes.data(), bytes.size()) == std::ssize(bytes) ? 0 : 1);
  } catch (...) {
    _exit(static_cast<int>(current_failure().fault()));
  }
}

Outcome outcome_of(const Worker& worker, int status) {
  if (WIFSIGNALED(status)) {
    return {"",
            fmt::format("its process was ended by signal {} ({}){}", WTERMSIG(status),
                        strsignal(WTERMSIG(status)),
                        WTERMSIG(status) == SIGKILL ? "; if memory ran out, lower --jobs" : "")};
  }
  Bytes reply(
      static_cast<std::size_t>(std::max<off_t>(lseek(worker.reply.number(), 0, SEEK_END), 0)),
      '\0');
  if (status == 0 &&
      pread(worker.reply.number(), reply.data(), reply.size(), 0) == std::ssize(reply)) {
    return {reply, ""};
  }
  return {"", fmt::format("its process ended with status {}", WEXITSTATUS(status))};
}

/// Those that are still running when it goes are stopped.
class Crew {
 public:
  Crew() = default;
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew() {
    for (const auto& [process, worker] : workers_) kill(process, SIGTERM);
    for (const auto& [process, worker] : workers_) {
      while (waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
      }
    }
  }

  [[nodiscard]] std::size_t size() const { return workers_.size(); }

  /// False if no process can be had.
  bool start(std::size_t task, const std::function<Bytes()>& work) {
    Descriptor reply(memfd_create("reply", MFD_CLOEXEC));
    const pid_t parent = getpid();
    const pid_t child = reply.is_open() ? fork() : -1;
    if (child == 0) run_as_worker(work, reply.number(), parent);
    if (child > 0) workers_.emplace(child, Worker{task, std::move(reply)});
    return child > 0;
  }

  std::pair<std::size_t, Outcome> wait_for_one() {
    for (;; std::this_thread::sleep_for(kPollingPause)) {
      int status = 0;
      const auto ended = workers_.extract(waitpid(-1, &status, WNOHANG));
      throw_if_cancelled();
      if (ended) return {ended.mapped().task, outcome_of(ended.mapped(), status)};
    }
  }

 private:
  std::map<pid_t, Worker> workers_;
};

}  // namespace

void run_in_processes(std::size_t count, std::size_t width,
                      const std::function<Bytes(std::size_t)>& work,
                      const std::function<void(std::size_t, const Outcome&)>& on_end) {
  set_grace(kParentsGrace);
  std::signal(SIGCHLD, SIG_DFL);  // If it were ignored, there would be no status to wait for.
  Crew crew;
  for (std::size_t next = 0; next < count || crew.size() > 0;) {
    throw_if_cancelled();
    if (next < count && crew.size() < width && crew.start(next, [&] { return work(next); })) {
      ++next;
    } else if (crew.size() == 0) {
      on_end(next++, {"", "no process can be started for it: " + system_reason()});
    } else {
      const auto [task, outcome] = crew.wait_for_one();
      on_end(task, outcome);
    }
  }
}

}  // namespace clothbake
