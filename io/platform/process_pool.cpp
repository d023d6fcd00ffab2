#include "io/platform/process_pool.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <map>
#include <thread>

#include "core/base/cancellation.h"
#include "core/base/error.h"
#include "core/base/numbers.h"
#include "io/platform/signals.h"

namespace clothbake {
namespace {

/// Longer than the workers' own, so that they have tidied up by the time that this process ends.
constexpr std::chrono::milliseconds kParentsGrace{900};
constexpr std::chrono::milliseconds kPollingPause{2};

struct Worker {
  std::size_t task;
  /// A file in memory that holds the request and then the reply. A pipe could fill up and block.
  Descriptor messages;
  std::size_t request_size;
};

std::optional<Bytes> contents_from(const Descriptor& file, std::size_t offset) {
  Bytes bytes(std::max(file.size().value_or(0), offset) - offset, '\0');
  return !bytes.empty() && file.read_at(offset, bytes) ? std::optional(bytes) : std::nullopt;
}

Outcome outcome_of(const Worker& worker, int status) {
  if (WIFSIGNALED(status)) {
    return {"",
            fmt::format("its process was ended by signal {} ({}){}", WTERMSIG(status),
                        strsignal(WTERMSIG(status)),
                        WTERMSIG(status) == SIGKILL ? "; if memory ran out, lower --jobs" : "")};
  }
  const std::optional<Bytes> reply = contents_from(worker.messages, worker.request_size);
  if (status == 0 && reply) return {*reply, ""};
  return {"", fmt::format("its process ended with status {}", WEXITSTATUS(status))};
}

/// Returns the environment without OpenMP's bindings, which would put the first thread of every
/// worker on the same core, the second on the next, and so on.
std::vector<char*> unbound_environment() {
  std::vector<char*> variables;
  for (char** each = environ; *each != nullptr; ++each) {
    const std::string_view name(*each, std::strcspn(*each, "="));
    if (name != "OMP_PROC_BIND" && name != "OMP_PLACES" && name != "GOMP_CPU_AFFINITY") {
      variables.push_back(*each);
    }
  }
  variables.push_back(nullptr);
  return variables;
}

/// Returns the new process's number, or none with the cause in `errno`.
std::optional<pid_t> spawn(std::vector<std::string> command, const Descriptor& inherited) {
  command.push_back(std::to_string(inherited.number()));
  command.push_back(std::to_string(getpid()));
  std::vector<char*> words(command.size() + 1, nullptr);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  // Duplicating a descriptor onto itself keeps it open in the new program.
  posix_spawn_file_actions_adddup2(&actions, inherited.number(), inherited.number());
  pid_t child = 0;
  const int error =
      posix_spawn(&child, words[0], &actions, nullptr, words.data(), unbound_environment().data());
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  return error == 0 ? std::optional(child) : std::nullopt;
}

/// The running workers. Its destructor stops those that are left, and waits for them.
class Workers {
 public:
  Workers() = default;
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers() {
    for (const auto& [process, worker] : running_) kill(process, SIGTERM);
    for (const auto& [process, worker] : running_) {
      while (waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
      }
    }
  }

  [[nodiscard]] std::size_t size() const { return running_.size(); }

  /// Returns false if no process can be started.
  bool start(const std::vector<std::string>& command, std::size_t task, ByteView request) {
    Descriptor messages(memfd_create("messages", MFD_CLOEXEC));
    if (!messages.is_open() || !messages.write(request)) return false;
    const std::optional<pid_t> child = spawn(command, messages);
    if (child) running_.emplace(*child, Worker{task, std::move(messages), request.size()});
    return child.has_value();
  }

  std::pair<std::size_t, Outcome> wait_for_one() {
    for (;; std::this_thread::sleep_for(kPollingPause)) {
      int status = 0;
      const auto ended = running_.extract(waitpid(-1, &status, WNOHANG));
      throw_if_cancelled();
      if (ended) return {ended.mapped().task, outcome_of(ended.mapped(), status)};
    }
  }

 private:
  std::map<pid_t, Worker> running_;
};

}  // namespace

Path own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

void run_in_processes(const std::vector<std::string>& command, std::size_t count, std::size_t width,
                      const std::function<Bytes(std::size_t)>& request_for,
                      const std::function<void(std::size_t, const Outcome&)>& on_end) {
  set_grace(kParentsGrace);
  std::signal(SIGCHLD, SIG_DFL);  // If it were ignored, there would be no status to wait for.
  Workers workers;
  for (std::size_t next = 0; next < count || workers.size() > 0;) {
    throw_if_cancelled();
    if (next < count && workers.size() < width && workers.start(command, next, request_for(next))) {
      ++next;
    } else if (workers.size() == 0) {
      on_end(next++, {"", "no process can be started for it: " + system_reason()});
    } else {
      const auto [task, outcome] = workers.wait_for_one();
      on_end(task, outcome);
    }
  }
}

void serve_request(std::span<char*> words, const std::function<Bytes(ByteView)>& work) {
  const Descriptor messages(words.size() == 2 ? parse_number<int>(words[0]).value_or(-1) : -1);
  const std::optional<Bytes> request = contents_from(messages, 0);
  if (!request) fail(Fault::kUsage, "only clothbake batch starts a job in this way");
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != parse_number<pid_t>(words[1])) end_by_signal();
  if (!messages.write(work(*request))) {
    fail(Fault::kOutput, "cannot reply to the batch: {}", system_reason());
  }
}

}  // namespace clothbake
