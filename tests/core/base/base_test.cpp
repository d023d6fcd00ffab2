#include "core/base/names.h"
#include "core/base/portable_math.h"
#include "tests/support/support.h"

namespace clothbake::test {

TEST_CASE("patterns match any text with * and one character with ?") {
  CHECK(matches("spine_*", "spine_01"));
  CHECK(matches("*a*b", "xaab"));
  CHECK(matches("K?se", "Käse"));
  CHECK(matches("[a].b", "[a].b"));
  CHECK_FALSE(matches("spine_?", "spine_01"));
  CHECK_FALSE(matches("Run", "Running"));
}

TEST_CASE("an exact name wins over a pattern, and an unknown one gets its nearest match") {
  const std::vector<std::string> names{"Why?", "Whys", "Knight_Cape"};
  CHECK(find_names("Why?", names, "clip") == std::vector<std::size_t>{0});
  CHECK(find_names("Wh??", names, "clip") == std::vector<std::size_t>{0, 1});
  CHECK(error_of(Fault::kUsage, [&] { find_names("cape", names, "mesh"); }) ==
        R"(no mesh named "cape"; did you mean "Knight_Cape"?)");
}

TEST_CASE("quoting escapes what would end the string or the line") {
  CHECK(in_quotes("a\"b\\c\n") == R"("a\"b\\c\u000A")");
}

TEST_CASE("the portable functions agree with the standard library's") {
  Random random(1);
  double worst = 0;
  for (int i = 0; i < 2000; ++i) {
    const double x = random.between(-1, 1);
    const double power = random.between(0, 3);
    worst = std::max({worst, std::abs(portable::sin(3.14 * x) - std::sin(3.14 * x)),
                      std::abs(portable::atan(x) - std::atan(x)),
                      std::abs(portable::pow(1 + x, power) - std::pow(1 + x, power))});
  }
  CHECK(worst < 1e-12);
  CHECK(portable::pow(0, 0.5) == 0);
}

}  // namespace clothbake::test
