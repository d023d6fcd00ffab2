#include "core/binding/screened_poisson.h"

#include <Eigen/SparseCholesky>

namespace clothbake {

struct ScreenedPoisson::Factors {
  Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> cholesky;
};

ScreenedPoisson::ScreenedPoisson(std::span<const Coupling> couplings, std::vector<double> screening)
    : screening_(std::move(screening)), factors_(std::make_unique<Factors>()) {
  std::vector<double> diagonal = screening_;
  std::vector<Eigen::Triplet<double>> entries;
  entries.reserve(couplings.size() + diagonal.size());
  for (const auto& [a, b, strength] : couplings) {
    diagonal[a] += strength;
    diagonal[b] += strength;
    entries.emplace_back(static_cast<int>(std::max(a, b)), static_cast<int>(std::min(a, b)),
                         -strength);
  }
  const auto size = static_cast<int>(diagonal.size());
  for (int point = 0; point < size; ++point) {
    entries.emplace_back(point, point, diagonal[static_cast<std::size_t>(point)]);
  }
  Eigen::SparseMatrix<double> matrix(size, size);
  matrix.setFromTriplets(entries.begin(), entries.end());
  factors_->cholesky.compute(matrix);
}

ScreenedPoisson::~ScreenedPoisson() = default;

std::vector<double> ScreenedPoisson::solve(std::vector<double> given) const {
  for (std::size_t point = 0; point < given.size(); ++point) given[point] *= screening_[point];
  const Eigen::VectorXd values =
      factors_->cholesky.solve(Eigen::Map<const Eigen::VectorXd>(given.data(), std::ssize(given)));
  return {values.begin(), values.end()};
}

}  // namespace clothbake
