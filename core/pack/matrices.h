// The dense linear algebra behind a basis. Its results do not depend on threads or the processor.
#pragma once

#include <span>
#include <vector>

namespace clothbake {

/// Column after column.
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

/// Up to `count` orthonormal columns that span the most of the columns of `data`, each of which
/// counts by its entry in `scales`; the strongest first. Large ones are found by subspace iteration
/// (Halko, Martinsson and Tropp, "Finding structure with randomness", 2011).
Dense principal_directions(const Dense& data, std::span<const float> scales, std::size_t count);

/// The transpose of `a`, times `b`.
Dense inner_products(const Dense& a, const Dense& b);

/// The first `depth` columns of `a`, times as many rows of `count` columns of `b` from `first` on.
Dense partial_product(const Dense& a, const Dense& b, std::size_t depth, std::size_t first,
                      std::size_t count);

}  // namespace clothbake
