#include "io/spec/spec_text.h"

#include "tests/support/support.h"

namespace clothbake::test {
namespace {

std::string with_typed(const std::string& text, const KeyPath& path, std::string_view typed) {
  return with_value(text, path, parse_value(typed, ""));
}

TEST_CASE("A changed value keeps the text around it") {
  CHECK(with_typed("# é\n[[cloth]]\n  'a=#' =  \"x#y\"  # why\n", {"cloth", 0U, "a=#"}, "2") ==
        "# é\n[[cloth]]\n  'a=#' =  2  # why\n");
  CHECK(with_typed("a = [\n 1, # one\n 2,\n] # two\nb = 1", {"a"}, "true") ==
        "a = true # two\nb = 1");
  CHECK(with_typed("m = { map = 'x', range = [0, 1] } # c", {"m", "range"}, "[0, inf]") ==
        "m = { map = \"x\", range = [0, inf] } # c");
  CHECK(with_typed("a = \"\"\"\n[b]\nc = 1\n\"\"\"\n[b]\nc = 1\n", {"b", "c"}, "2") ==
        "a = \"\"\"\n[b]\nc = 1\n\"\"\"\n[b]\nc = 2\n");
}

TEST_CASE("A new key or table goes with its own table, and takes the file's line ends") {
  const std::string text = "[[cloth]]\r\na = 1\r\n\r\n# Second\r\n[[cloth]]\r\na = 2";
  CHECK(with_typed(text, {"cloth", 0U, "b"}, "3") ==
        "[[cloth]]\r\na = 1\r\nb = 3\r\n\r\n# Second\r\n[[cloth]]\r\na = 2");
  const std::string painted = with_typed(text, {"cloth", 0U, "paint", 0U}, "{ b = 3 }");
  CHECK(painted ==
        "[[cloth]]\r\na = 1\r\n\r\n[[cloth.paint]]\r\nb = 3\r\n\r\n# Second\r\n[[cloth]]\r\na = 2");
  CHECK(without_value(painted, {"cloth", 0U, "paint", 0U}) == text);
  CHECK(with_typed("wind.a = 1\n[x]\n", {"wind", "b"}, "2") == "wind.a = 1\nwind.b = 2\n[x]\n");
  CHECK(with_typed("a = 1\n", {"wind", "b"}, "2") == "a = 1\n\n[wind]\nb = 2\n");
}

TEST_CASE("Edits give the same spec whichever way its tables are written") {
  const std::array<std::string, 5> forms{
      "[[cloth]]\nmesh = 'A'\nm = { r = 1 }\n[maps.x]\nv = 1\n",
      "cloth = [{ mesh = 'A', m = { r = 1 } }]\nmaps = { x = { v = 1 } }",
      "maps.x.v = 1\n[cloth]\nmesh = 'A'\nm.r = 1\n",
      "[maps]\nx = { v = 1 }\n[[cloth]]\nmesh = 'A'\n[cloth.m]\nr = 1\n",
      "cloth.mesh = 'A'\ncloth.m.r = 1\nmaps.x = { v = 1 }\n"};
  Random random(GENERATE(range(1U, 41U)));
  std::array<std::string, 5> texts = forms;
  std::map<KeyPath, std::string> expected;
  std::size_t strokes = 0;
  for (int step = 0; step < 8; ++step) {
    const std::array<KeyPath, 7> paths{{{"cloth", 0U, "m"},
                                        {"cloth", 0U, "k"},
                                        {"maps", "x"},
                                        {"maps", "a b"},
                                        {"wind", "g"},
                                        {"cloth", 0U, "paint", strokes},
                                        {"cloth", 1U}}};
    const auto which = random.below(step < 7 ? 6 : 7);
    const bool removes = which < 5 && random.below(4) == 0;
    const std::string value =
        which >= 5 || step % 2 == 0 ? fmt::format("{{ n = {} }}", step) : "0.5";
    strokes += which == 5 ? 1 : 0;
    expected[paths[which]] = removes ? "" : value;
    for (std::string& text : texts) {
      INFO(text);
      text = removes ? without_value(text, paths[which]) : with_typed(text, paths[which], value);
      INFO(text);
      const Setting tree = parse_toml(text, "spec");
      for (const auto& [path, wanted] : expected) {
        const Setting* found = find_value(tree, path);
        REQUIRE((found == nullptr ? "" : toml_text(*found)) == wanted);
      }
      REQUIRE(toml_text(*find_value(tree, {"cloth", 0U, "mesh"})) == "\"A\"");
    }
  }
}

}  // namespace
}  // namespace clothbake::test
