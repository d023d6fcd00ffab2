#include "core/pack/matrices.h"

#include "tests/support/support.h"

namespace clothbake::test {

TEST_CASE("the principal directions of a matrix of low rank restore it, whatever its shape") {
  Random random(GENERATE(0U, 1U));
  const auto [rows, columns] =
      GENERATE(table<std::size_t, std::size_t>({{20, 300}, {600, 30}, {200, 150}}));
  constexpr std::size_t kRank = 5;
  const auto filled = [&](Dense matrix) {
    std::generate_n(matrix.data(), matrix.rows() * matrix.columns(),
                    [&] { return random.between(-1, 1); });
    return matrix;
  };
  const Dense left = filled({rows, kRank});
  const Dense data = partial_product(left, filled({kRank, columns}), kRank, 0, columns);
  const Dense directions = principal_directions(data, std::vector(columns, 1.0F), kRank);
  const Dense restored =
      partial_product(directions, inner_products(directions, data), kRank, 0, columns);
  float worst = 0;
  for (std::size_t i = 0; i < rows * columns; ++i) {
    worst = std::max(worst, std::abs(restored.data()[i] - data.data()[i]));
  }
  CHECK(worst < 1e-4F);
}

}  // namespace clothbake::test
