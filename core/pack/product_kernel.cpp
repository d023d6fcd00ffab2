#include "core/pack/product_kernel.h"

#include <cmath>
#include <iterator>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/pack/product_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace clothbake::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using OneDouble = hn::CappedTag<double, 1>;

// Highway's portable multiply-add rounds twice.
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
using ManyDoubles = OneDouble;
template <class Value>
HWY_INLINE Value fused(Value a, Value b, Value c) {
  return hn::Set(OneDouble(), std::fma(hn::GetLane(a), hn::GetLane(b), hn::GetLane(c)));
}
#else
using ManyDoubles = hn::CappedTag<double, 8>;
template <class Value>
HWY_INLINE Value fused(Value a, Value b, Value c) {
  return hn::MulAdd(a, b, c);
}
#endif

/// The columns of a tile. Its sums, and the vectors that they need, fit in sixteen registers.
constexpr std::size_t kTileColumns = 4;

/// Adds to the tile of `kVectors` vectors by `kColumns` columns that starts at `row` and `column`.
template <class Tag, std::size_t kVectors, std::size_t kColumns>
HWY_INLINE void add_tile(const MatrixProduct& product, std::size_t row, std::size_t column) {
  constexpr std::size_t kWidth = hn::MaxLanes(Tag());
  const auto place = [&](std::size_t i) {
    return product.sum + (column + i / kVectors) * product.rows + row + i % kVectors * kWidth;
  };
  // On NEON, std::array's constructor would be compiled for another target than its vectors'.
  hn::Vec<Tag> sums[kVectors * kColumns];  // NOLINT(modernize-avoid-c-arrays)
  for (std::size_t i = 0; i < std::size(sums); ++i) sums[i] = hn::LoadU(Tag(), place(i));
  const double* left = product.left + row;
  const double* right = product.right + column * product.right_column_step;
  for (std::size_t k = 0; k < product.depth; ++k) {
    for (std::size_t i = 0; i < std::size(sums); ++i) {
      const double factor =
          right[k * product.right_row_step + i / kVectors * product.right_column_step];
      sums[i] = fused(hn::LoadU(Tag(), left + k * product.rows + i % kVectors * kWidth),
                      hn::Set(Tag(), factor), sums[i]);
    }
  }
  for (std::size_t i = 0; i < std::size(sums); ++i) hn::StoreU(sums[i], Tag(), place(i));
}

/// Adds to the rows from `row` on for as long as whole tiles fit, and returns the next row.
template <class Tag, std::size_t kVectors>
std::size_t add_rows(const MatrixProduct& product, std::size_t row) {
  constexpr std::size_t kRows = kVectors * hn::MaxLanes(Tag());
  for (; row + kRows <= product.rows; row += kRows) {
    std::size_t column = 0;
    for (; column + kTileColumns <= product.columns; column += kTileColumns) {
      add_tile<Tag, kVectors, kTileColumns>(product, row, column);
    }
    for (; column < product.columns; ++column) add_tile<Tag, kVectors, 1>(product, row, column);
  }
  return row;
}

}  // namespace

void add_matrix_product(const MatrixProduct& product) {
  add_rows<OneDouble, 1>(product,
                         add_rows<ManyDoubles, 1>(product, add_rows<ManyDoubles, 3>(product, 0)));
}

}  // namespace clothbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clothbake {

HWY_EXPORT(add_matrix_product);

void add_matrix_product(const MatrixProduct& product) {
  HWY_DYNAMIC_DISPATCH(add_matrix_product)(product);
}

}  // namespace clothbake
#endif
