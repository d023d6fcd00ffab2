#include <cstddef>

#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  clothbake::read_as(CLOTHBAKE_FUZZ_TARGET, {data, size});
  return 0;
}
