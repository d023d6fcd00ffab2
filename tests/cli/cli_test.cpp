#include "cli/cores.h"
#include "cli/progress.h"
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

}  // namespace clothbake::test
