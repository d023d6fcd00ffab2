#include "io/compat/io/isolated.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "core/base/cancellation.h"
#include "core/base/error.h"
#include "io/platform/descriptor.h"

namespace clothbake {
namespace {

// The end of what the child sends says what the rest is. Without one, it did not finish.
constexpr std::string_view kResultMark = "\n(result)";
constexpr std::string_view kFailureMark = "\n(failure)";

[[noreturn]] void run_as_child(const std::function<Bytes()>& work, std::size_t seconds, int pipe) {
  const rlimit no_core{0, 0};
  const rlimit time{seconds, seconds};
  setrlimit(RLIMIT_CORE, &no_core);
  setrlimit(RLIMIT_CPU, &time);
  Bytes reply;
  try {
    reply = work().append(kResultMark);
  } catch (const std::exception& error) {
    reply = Bytes(error.what()).append(kFailureMark);
  }
  for (ByteView rest = reply; !rest.empty();) {
    const ssize_t count = write(pipe, rest.data(), rest.size());
    if (count <= 0) break;
    rest.remove_prefix(static_cast<std::size_t>(count));
  }
  _exit(0);
}

Bytes read_reply(int pipe) {
  Bytes reply;
  std::array<char, 1U << 16U> buffer{};
  while (!StopScope::flag()) {
    const ssize_t count = read(pipe, buffer.data(), buffer.size());
    if (count > 0) reply.append(buffer.data(), static_cast<std::size_t>(count));
    if (count == 0 || (count < 0 && errno != EINTR)) break;
  }
  return reply;
}

}  // namespace

Bytes run_isolated(const std::function<Bytes()>& work, std::size_t seconds) {
  std::array<int, 2> ends{-1, -1};
  const bool has_pipe = pipe2(ends.data(), O_CLOEXEC) == 0;
  const Descriptor from_child(ends[0]);
  Descriptor to_parent(ends[1]);
  const pid_t child = has_pipe ? fork() : -1;
  if (child < 0) fail(Fault::kInput, "no process can be started to read it: {}", system_reason());
  if (child == 0) {
    close(ends[0]);
    run_as_child(work, seconds, to_parent.number());
  }
  to_parent.close();
  Bytes reply = read_reply(from_child.number());
  if (StopScope::flag()) kill(child, SIGKILL);
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  throw_if_cancelled();
  if (reply.ends_with(kFailureMark)) {
    fail(Fault::kInput, "{}", reply.substr(0, reply.size() - kFailureMark.size()));
  }
  if (!reply.ends_with(kResultMark)) {
    fail(Fault::kInput, "it is damaged in a way that stopped its reader; export it again");
  }
  reply.resize(reply.size() - kResultMark.size());
  return reply;
}

}  // namespace clothbake
