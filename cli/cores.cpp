#include "cli/cores.h"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "core/base/processor.h"

namespace clothbake {
namespace {

std::string first_line(const char* path) {
  std::ifstream file(path);
  std::string line;
  std::getline(file, line);
  return line;
}

}  // namespace

std::optional<int> cores_in_quota(const std::string& text) {
  long quota = 0;
  long period = 0;
  std::istringstream(text) >> quota >> period;
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>((quota + period - 1) / period);
}

int usable_cores() {
  const std::string version_2 = first_line("/sys/fs/cgroup/cpu.max");
  const std::string version_1 = first_line("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") + " " +
                                first_line("/sys/fs/cgroup/cpu/cpu.cfs_period_us");
  const int cores = available_cores();
  return std::min(cores, cores_in_quota(version_2.empty() ? version_1 : version_2).value_or(cores));
}

}  // namespace clothbake
