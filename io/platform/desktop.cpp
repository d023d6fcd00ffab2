#include "io/platform/desktop.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "core/base/error.h"
#include "io/platform/descriptor.h"

namespace clothbake {

std::string random_token() {
  std::array<std::uint64_t, 2> bits{};
  if (getentropy(bits.data(), sizeof(bits)) != 0) {
    fail(Fault::kInput, "the system gives no random numbers: {}", system_reason());
  }
  return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

bool open_in_browser(const std::string& url) {
  std::array<std::string, 2> command{"xdg-open", url};
  const std::array<char*, 3> words{command[0].data(), command[1].data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  }
  // In a session of its own, the browser outlives a Ctrl+C that is meant for the editor.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  pid_t process = 0;
  const bool has_started =
      posix_spawnp(&process, words[0], &actions, &attributes, words.data(), environ) == 0;
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (has_started) std::thread([process] { waitpid(process, nullptr, 0); }).detach();
  return has_started;
}

}  // namespace clothbake
