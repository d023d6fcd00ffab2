// Declares the SIMD kernel for the large matrix products of PCA. Each entry is summed in one order
// with fused multiply-adds, so the result is the same on every vector target.
#pragma once

#include <cstddef>

namespace clothbake {

/// Describes `sum += left × right`. `left` and `sum` are in column-major order, with no gaps.
struct MatrixProduct {
  const double* left;
  const double* right;
  double* sum;
  std::size_t rows;               ///< Of `left` and of `sum`.
  std::size_t depth;              ///< The columns of `left`, and the rows of `right`.
  std::size_t columns;            ///< Of `right` and of `sum`.
  std::size_t right_row_step;     ///< From an entry of `right` to the one below it.
  std::size_t right_column_step;  ///< From an entry of `right` to the one beside it.
};

void add_matrix_product(const MatrixProduct& product);

}  // namespace clothbake
