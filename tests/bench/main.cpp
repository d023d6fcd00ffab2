#include <fmt/format.h>

#include "tests/bench/driver.h"

#include "io/formats/reader_registry.h"

int main(int argc, char** argv) try {
  using namespace clothbake;
  const std::vector<std::string> words(argv + 1, argv + argc);
  Warnings warnings;
  if (words.size() == 2 && words[0] == "skinning") {
    fmt::print("{{\"vertices_per_second\": {}}}\n",
               bench::skinning_rate(read_character(words[1], warnings).scene));
  } else if (words.size() == 5 && words[0] == "bullet") {
    fmt::print("{{\"solver_ms_per_frame\": {}}}\n",
               bench::run_bullet(read_character(words[2], warnings).scene, words[3],
                                 std::stoi(words[4]), std::stoi(words[1])));
  } else {
    throw std::invalid_argument(
        "usage: bench_driver skinning GLB | bullet ITERATIONS GLB PC2 SUBSTEPS");
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
