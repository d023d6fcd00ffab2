#include "io/platform/temporaries.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <set>

namespace clothbake {
namespace {

struct Temporaries {
  std::recursive_mutex mutex;
  std::set<Path> names;
  std::string tag;
  unsigned serial = 0;
};

/// Never destroyed, since a stop may come while the process is ending anyway.
Temporaries& temporaries() {
  static auto* const all = new Temporaries;
  return *all;
}

}  // namespace

Descriptor create_temporary(const Path& folder, Path& name) {
  const auto lock = hold_temporaries();
  Temporaries& all = temporaries();
  const std::string tag = all.tag.empty() ? std::to_string(getpid()) : all.tag;
  while (true) {
    name = folder / fmt::format(".clothbake-{}-{}.tmp", tag, all.serial++);
    Descriptor file(open(name.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file.is_open()) all.names.insert(name);
    if (file.is_open() || errno != EEXIST) return file;
  }
}

void remove_temporary(const Path& name) {
  const auto lock = hold_temporaries();
  if (temporaries().names.erase(name) > 0) unlink(name.c_str());
}

std::unique_lock<std::recursive_mutex> hold_temporaries() {
  return std::unique_lock(temporaries().mutex);
}

void abandon_temporaries() {
  temporaries().mutex.lock();
  for (const Path& name : std::exchange(temporaries().names, {})) unlink(name.c_str());
}

void tag_temporaries(std::string tag) { temporaries().tag = std::move(tag); }

std::string temporaries_pattern(const std::string& tag) {
  return fmt::format(".clothbake-{}-*.tmp", tag);
}

}  // namespace clothbake
