#include "io/platform/signals.h"

#include <semaphore.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "core/base/cancellation.h"
#include "io/platform/temporaries.h"

namespace clothbake {
namespace {

std::atomic<int> received_signal{SIGTERM};
std::atomic<std::chrono::milliseconds> current_grace{std::chrono::milliseconds(200)};
sem_t stop_semaphore;

void request_stop(int signal) {
  received_signal = signal;
  stop_requested = true;
  sem_post(&stop_semaphore);
}

void watch_for_stop() {
  while (sem_wait(&stop_semaphore) != 0) {
  }
  std::this_thread::sleep_for(current_grace.load());
  end_by_signal();
}

}  // namespace

void handle_signals() {
  sem_init(&stop_semaphore, 0, 0);
  struct sigaction action {};
  action.sa_handler = request_stop;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU}) {
    struct sigaction before {};
    sigaction(signal, nullptr, &before);
    // One that is ignored, as under nohup, stays so.
    if (before.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
  // Writes that these would punish fail instead, and are reported.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  try {
    std::thread(watch_for_stop).detach();
  } catch (const std::system_error&) {
    // The work still stops where it next looks.
  }
}

void set_grace(std::chrono::milliseconds grace) { current_grace = grace; }

void end_by_signal() {
  abandon_temporaries();
  std::signal(received_signal, SIG_DFL);
  std::raise(received_signal);
  _exit(128 + received_signal);
}

}  // namespace clothbake
