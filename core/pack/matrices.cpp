#include "core/pack/matrices.h"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>

#include "core/base/cancellation.h"
#include "core/pack/product_kernel.h"

namespace clothbake {
namespace {

using Doubles = Eigen::MatrixXd;

constexpr Eigen::Index kColumnsAtOnce = 512;
constexpr Eigen::Index kRowsInRun = 512;
constexpr Eigen::Index kColumnsInRun = 64;
constexpr Eigen::Index kSpareDirections = 24;

/// A direction with less than this share of the strongest one's energy is only rounding error.
constexpr double kNoEnergy = 1e-14;

Eigen::Map<const Eigen::MatrixXf> view(const Dense& matrix) {
  return {matrix.data(), static_cast<Eigen::Index>(matrix.rows()),
          static_cast<Eigen::Index>(matrix.columns())};
}

Eigen::Map<Eigen::MatrixXf> view(Dense& matrix) {
  return {matrix.data(), static_cast<Eigen::Index>(matrix.rows()),
          static_cast<Eigen::Index>(matrix.columns())};
}

/// Calls `visit(first, block)` for the scaled columns, some at a time.
template <class Visit>
void for_each_block(const Dense& data, std::span<const float> scales, const Visit& visit) {
  const Eigen::Map<const Eigen::VectorXf> factors(scales.data(), std::ssize(scales));
  for (Eigen::Index first = 0; first < factors.size(); first += kColumnsAtOnce) {
    throw_if_cancelled();
    const Eigen::Index count = std::min(kColumnsAtOnce, factors.size() - first);
    if (factors.segment(first, count).isZero(0)) continue;
    visit(first,
          Doubles((view(data).middleCols(first, count) * factors.segment(first, count).asDiagonal())
                      .cast<double>()));
  }
}

/// Calls `visit(first, count)` for runs of `total` items, on any threads.
template <class Visit>
void in_runs(Eigen::Index total, Eigen::Index run, const Visit& visit) {
#pragma omp parallel for schedule(dynamic) if (total > run)
  for (Eigen::Index first = 0; first < total; first += run) {
    visit(first, std::min(run, total - first));
  }
}

/// Adds `left` times `right`, which may be transposed, to `sum`.
template <class Right>
void add_product(const Doubles& left, const Right& right, Doubles& sum) {
  const auto size = [](Eigen::Index number) { return static_cast<std::size_t>(number); };
  if (left.size() == 0) return;
  in_runs(sum.cols(), kColumnsInRun, [&](Eigen::Index first, Eigen::Index run) {
    add_matrix_product({left.data(), right.data() + first * right.colStride(),
                        sum.col(first).data(), size(left.rows()), size(left.cols()), size(run),
                        size(right.rowStride()), size(right.colStride())});
  });
}

Doubles product_of(const Doubles& left, const Doubles& right) {
  Doubles result = Doubles::Zero(left.rows(), right.cols());
  add_product(left, right, result);
  return result;
}

Doubles orthonormal(const Doubles& columns) {
  const Doubles thin = Doubles::Identity(columns.rows(), std::min(columns.rows(), columns.cols()));
  return Eigen::HouseholderQR<Doubles>(columns).householderQ() * thin;
}

/// Orthonormal columns whose span holds the `size` strongest directions, or nearly so.
Doubles likely_span(const Dense& data, std::span<const float> scales, Eigen::Index size) {
  const Eigen::Index rows = view(data).rows();
  // Sketch the range: add the non-zero columns to the sums in turn, with pseudo-random signs.
  Doubles sums = Doubles::Zero(rows, size);
  Eigen::Index taken = 0;
  std::uint64_t noise = 1;
  for_each_block(data, scales, [&](Eigen::Index, const Doubles& block) {
    for (Eigen::Index i = 0; i < block.cols(); ++i) {
      noise = noise * 6364136223846793005U + 1442695040888963407U;
      if (!block.col(i).isZero(0)) {
        sums.col(taken++ % size) += block.col(i) * ((noise >> 63U) == 0 ? 1 : -1);
      }
    }
  });
  Doubles span = orthonormal(sums.leftCols(std::min(taken, size)));
  if (taken <= size) return span;
  Doubles stronger = Doubles::Zero(rows, size);
  const Doubles turned = span.transpose();
  for_each_block(data, scales, [&](Eigen::Index, const Doubles& block) {
    const Doubles shares = product_of(turned, block);
    add_product(block, shares.transpose(), stronger);
  });
  return orthonormal(stronger);
}

/// The eigenvectors of up to `count` of the largest eigenvalues, from the lower half of `energy`.
Doubles strongest_of(const Doubles& energy, std::size_t count) {
  const Eigen::SelfAdjointEigenSolver<Doubles> solver(energy);
  const auto& energies = solver.eigenvalues();
  const Eigen::Index found = std::min(static_cast<Eigen::Index>(count),
                                      (energies.array() > kNoEnergy * energies.maxCoeff()).count());
  return solver.eigenvectors().rightCols(found).rowwise().reverse();
}

Dense to_dense(const Doubles& matrix) {
  Dense result(static_cast<std::size_t>(matrix.rows()), static_cast<std::size_t>(matrix.cols()));
  view(result) = matrix.cast<float>();
  return result;
}

/// Finds the principal directions from the Gram matrix, which is faster when there are few columns.
Dense directions_of_few(const Dense& data, std::span<const float> scales, std::size_t count) {
  Doubles columns(view(data).rows(), std::ssize(scales) - std::ranges::count(scales, 0.0F));
  if (columns.size() == 0) return {data.rows(), 0};
  for (Eigen::Index i = 0, taken = 0; taken < columns.cols(); ++i) {
    const float scale = scales[static_cast<std::size_t>(i)];
    if (scale != 0) columns.col(taken++) = (view(data).col(i) * scale).cast<double>();
  }
  Doubles energy = Doubles::Zero(columns.cols(), columns.cols());
  add_product(columns.transpose(), columns, energy);
  Doubles directions = product_of(columns, strongest_of(energy, count));
  directions.colwise().normalize();
  return to_dense(directions);
}

}  // namespace

Dense principal_directions(const Dense& data, std::span<const float> scales, std::size_t count) {
  const Eigen::Index size = static_cast<Eigen::Index>(count) + kSpareDirections;
  if (data.columns() < data.rows() && view(data).cols() <= 2 * size) {
    return directions_of_few(data, scales, count);
  }
  const bool is_small = view(data).rows() <= 2 * size;
  const Doubles span = is_small ? Doubles() : likely_span(data, scales, size);
  const Eigen::Index side = is_small ? view(data).rows() : span.cols();
  if (side == 0) return {data.rows(), 0};
  Doubles energy = Doubles::Zero(side, side);
  const Doubles turned = span.transpose();
  for_each_block(data, scales, [&](Eigen::Index, const Doubles& block) {
    const Doubles shares = is_small ? block : product_of(turned, block);
    add_product(shares, shares.transpose(), energy);
  });
  const Doubles strongest = strongest_of(energy, count);
  return to_dense(is_small ? strongest : Doubles(span * strongest));
}

Dense inner_products(const Dense& a, const Dense& b) {
  Dense result(a.columns(), b.columns());
  const Doubles left = view(a).transpose().cast<double>();
  for_each_block(b, std::vector(b.columns(), 1.0F), [&](Eigen::Index first, const Doubles& block) {
    view(result).middleCols(first, block.cols()) = product_of(left, block).cast<float>();
  });
  return result;
}

Dense partial_product(const Dense& a, const Dense& b, std::size_t depth, std::size_t first,
                      std::size_t count) {
  const auto index = [](std::size_t number) { return static_cast<Eigen::Index>(number); };
  Dense result(a.rows(), count);
  in_runs(view(a).rows(), kRowsInRun, [&](Eigen::Index start, Eigen::Index run) {
    view(result).middleRows(start, run).noalias() =
        view(a).block(start, 0, run, index(depth)) *
        view(b).block(0, index(first), index(depth), index(count));
  });
  return result;
}

}  // namespace clothbake
