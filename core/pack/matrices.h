// The dense linear algebra behind PCA compression. Its results do not depend on the thread count or
// the processor.
#pragma once

#include <span>
#include <vector>

namespace clothbake {

/// A dense matrix of floats in column-major order.
class Dense {
 public:
  Dense(std::size_t rows, std::size_t columns)
      : rows_(rows), columns_(columns), values_(rows * columns) {}

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] const float* data() const { return values_.data(); }
  float* data() { return values_.data(); }
  [[nodiscard]] std::span<const float> column(std::size_t i) const {
    return std::span(values_).subspan(i * rows_, rows_);
  }
  std::span<float> column(std::size_t i) { return std::span(values_).subspan(i * rows_, rows_); }

 private:
  std::size_t rows_;
  std::size_t columns_;
  std::vector<float> values_;
};

/// Returns up to `count` principal directions of the columns of `data`, as orthonormal columns,
/// strongest first. Each column of `data` is weighted by its entry in `scales`. Large problems use
/// subspace iteration (Halko, Martinsson and Tropp, "Finding structure with randomness", 2011).
Dense principal_directions(const Dense& data, std::span<const float> scales, std::size_t count);

/// Returns the transpose of `a`, times `b`.
Dense inner_products(const Dense& a, const Dense& b);

/// Returns `count` columns of the product of `a` and `b`, starting at column `first`, using only
/// the first `depth` columns of `a` and rows of `b`.
Dense partial_product(const Dense& a, const Dense& b, std::size_t depth, std::size_t first,
                      std::size_t count);

}  // namespace clothbake
