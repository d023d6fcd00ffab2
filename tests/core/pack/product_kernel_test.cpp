#include "core/pack/product_kernel.h"

#include <cmath>

#include "core/base/processor.h"
#include "tests/support/support.h"

namespace clothbake::test {
namespace {

TEST_CASE("A matrix product has the bits of the plain sums on every vector target") {
  const std::size_t rows = GENERATE(1U, 7U, 24U, 59U);
  constexpr std::size_t kDepth = 13;
  constexpr std::size_t kColumns = 11;
  const bool is_transposed = GENERATE(false, true);
  const std::size_t down = is_transposed ? kColumns : 1;
  const std::size_t across = is_transposed ? 1 : kDepth;
  Random random(5);
  const auto matrix = [&](std::size_t size) {
    std::vector<double> values(size);
    std::ranges::generate(values, [&] { return random.vector(1).x / 3.0; });
    return values;
  };
  const std::vector<double> left = matrix(rows * kDepth);
  const std::vector<double> right = matrix(kDepth * kColumns);
  const std::vector<double> start = matrix(rows * kColumns);
  std::vector<double> expected = start;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    for (std::size_t k = 0; k < kDepth; ++k) {
      expected[i] =
          std::fma(left[k * rows + i % rows], right[k * down + i / rows * across], expected[i]);
    }
  }
  for (const std::string& target : simd_targets()) {
    use_simd_target(target);
    std::vector<double> sum = start;
    add_matrix_product(
        {left.data(), right.data(), sum.data(), rows, kDepth, kColumns, down, across});
    CHECK(sum == expected);
  }
  use_simd_target(simd_targets().front());
}

}  // namespace
}  // namespace clothbake::test
