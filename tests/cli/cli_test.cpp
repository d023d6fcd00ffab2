#include <unistd.h>

#include <fstream>

#include "cli/progress.h"
#include "io/platform/cpu_quota.h"
#include "tests/support/support.h"

namespace clothbake::test {

TEST_CASE("the progress bar gives the share done and the time left") {
  CHECK(progress_line(0, 0) == "[------------------------]   0%");
  CHECK(progress_line(0.25, 21) == "[######------------------]  25%  1:03 left");
}

TEST_CASE("a control group's quota is rounded up to whole cores") {
  CHECK(cores_in_quota("150000 100000") == 2);
  CHECK(cores_in_quota("max 100000") == std::nullopt);
  CHECK(cores_in_quota("-1 100000") == std::nullopt);
  CHECK(cores_in_quota(" ") == std::nullopt);
}

TEST_CASE("the least quota of a process's control group and those above it counts") {
  const Path root =
      std::filesystem::temp_directory_path() / fmt::format("clothbake-groups-{}", getpid());
  for (const auto& [name, text] : {std::pair("jobs/cpu.max", "300000 100000\n"),
                                   {"jobs/7/cpu.max", "max 100000\n"},
                                   {"cpu/cpu.cfs_quota_us", "200000\n"},
                                   {"cpu/cpu.cfs_period_us", "100000\n"}}) {
    create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }
  CHECK(cores_in_groups("0::/jobs/7\n", root) == 3);
  CHECK(cores_in_groups("0::/other\n", root) == std::nullopt);
  CHECK(cores_in_groups("4:cpu,cpuacct:/docker/abc\n", root) == 2);
  remove_all(root);
}

}  // namespace clothbake::test
