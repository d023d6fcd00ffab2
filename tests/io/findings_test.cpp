#include "io/cache/pc2.h"
#include "io/files/input.h"
#include "tests/fuzz/targets.h"
#include "tests/support/support.h"

namespace clothbake {

TEST_CASE("what the fuzzers found is read or refused") {
  const Path folder = Path(CLOTHBAKE_SOURCE_DIR) / "tests/fuzz/findings";
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const Path& file = entry.path();
    const std::string name = file.filename().string();
    CAPTURE(name);
    CHECK_NOTHROW(read_as(name.substr(0, name.find('-')), read_file(file, 1U << 20U)));
  }
}

TEST_CASE("a PC2 is read as its header says, and only if it is whole") {
  Bytes file("POINTCACHE2\0", 12);
  file += bytes_of(std::array<std::uint32_t, 5>{1, 1, 0, 0, 2});
  file += bytes_of(std::array{Vec3(1, 2, 3), Vec3(4, 5, 6)});
  CHECK(parse_pc2(file).frames == 2);
  CHECK(frame_of(parse_pc2(file), 0) == std::vector<Vec3>{{1, 2, 3}});
  CHECK(frame_of(parse_pc2(file), 1) == std::vector<Vec3>{{4, 5, 6}});
  for (std::size_t size = 0; size < file.size(); ++size) {
    CHECK(!read_as("pc2", file.substr(0, size)));
  }
}

}  // namespace clothbake
