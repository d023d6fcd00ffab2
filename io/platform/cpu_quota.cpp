#include "io/platform/cpu_quota.h"

#include <omp.h>
#include <sched.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "core/base/processor.h"

namespace clothbake {
namespace {

std::string system_text(const Path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

}  // namespace

std::optional<int> cores_in_quota(const std::string& text) {
  long quota = 0;
  long period = 0;
  std::istringstream(text) >> quota >> period;
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>((quota + period - 1) / period);
}

std::optional<int> cores_in_groups(const std::string& membership, const Path& root) {
  std::optional<int> least;
  std::istringstream lines(membership);
  for (std::string line; std::getline(lines, line);) {
    for (Path group = Path(line.substr(std::min(line.find('/'), line.size()))).relative_path();;
         group = group.parent_path()) {
      const Path version_1 = root / "cpu" / group;
      const std::optional<int> cores = cores_in_quota(
          line.starts_with("0::") ? system_text(root / group / "cpu.max")
                                  : system_text(version_1 / "cpu.cfs_quota_us") +
                                        system_text(version_1 / "cpu.cfs_period_us"));
      if (cores) least = std::min(*cores, least.value_or(*cores));
      if (group.empty()) break;
    }
  }
  return least;
}

int usable_cores() {
  const int cores = available_cores();
  return std::min(
      cores, cores_in_groups(system_text("/proc/self/cgroup"), "/sys/fs/cgroup").value_or(cores));
}

void start_openmp() {
#ifdef KMP_VERSION_MAJOR
  kmp_set_warnings_off();
#endif
  cpu_set_t cores{};
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> numbers(static_cast<std::size_t>(omp_get_place_num_procs(place)));
    omp_get_place_proc_ids(place, numbers.data());
    for (const int number : numbers) CPU_SET(static_cast<std::size_t>(number), &cores);
  }
  if (CPU_COUNT(&cores) > 0) sched_setaffinity(0, sizeof(cores), &cores);
}

}  // namespace clothbake
