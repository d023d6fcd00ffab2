#include "core/decomposition/weight_solver.h"

#include <numeric>

namespace clothbake {
namespace {

constexpr std::size_t kSumLanes = 8;
constexpr std::size_t kMostCandidates = 9;
constexpr std::size_t kGlimpses = 6;  ///< The frames in which far bones are tried.

/// How firmly weights are drawn to their neighbours', against the mean error of a point. That
/// keeps kinks out of the cloth.
constexpr double kSmoothness = 2.0;

using Column = std::array<double, kMostCandidates>;
using Square = std::array<Column, kMostCandidates>;

/// The sum has the same order whether or not the compiler uses vector instructions.
double lane_dot(const float* a, const float* b, std::size_t count) {
  std::array<float, kSumLanes> sums{};
  for (std::size_t i = 0; i < count; i += kSumLanes) {
#pragma omp simd
    for (std::size_t lane = 0; lane < kSumLanes; ++lane) sums[lane] += a[i + lane] * b[i + lane];
  }
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

/// Returns the w that sums to 1 with the least wᵀ A w - 2 bᵀ w, among the first `count` of `kept`.
/// A must be positive definite.
Column least_on_plane(const Square& a, const Column& b, std::span<const std::size_t> kept) {
  Square m;
  Column x{};
  Column y{};
  const std::size_t count = kept.size();
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = i; j < count; ++j) m[i][j] = a[kept[i]][kept[j]];
    x[i] = 1;
    y[i] = b[kept[i]];
  }
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t row = i + 1; row < count; ++row) {
      const double factor = m[i][row] / m[i][i];
      for (std::size_t j = row; j < count; ++j) m[row][j] -= factor * m[i][j];
      x[row] -= factor * x[i];
      y[row] -= factor * y[i];
    }
  }
  for (std::size_t i = count; i-- > 0;) {
    for (std::size_t j = i + 1; j < count; ++j) {
      x[i] -= m[i][j] * x[j];
      y[i] -= m[i][j] * y[j];
    }
    x[i] /= m[i][i];
    y[i] /= m[i][i];
  }
  const double multiplier =
      (1 - std::accumulate(y.begin(), y.end(), 0.0)) / std::accumulate(x.begin(), x.end(), 0.0);
  Column weights{};
  for (std::size_t i = 0; i < count; ++i) weights[kept[i]] = y[i] + multiplier * x[i];
  return weights;
}

/// The same with at most four weights, none negative. It drops the lightest until that holds.
Column least_on_simplex(const Square& a, const Column& b, std::span<std::size_t> kept) {
  constexpr double kLeastWeight = 0.002;
  for (;; kept = kept.first(kept.size() - 1)) {
    const Column weights = least_on_plane(a, b, kept);
    std::size_t& lightest =
        *std::ranges::min_element(kept, {}, [&](std::size_t i) { return weights[i]; });
    if (kept.size() == 1 || (kept.size() <= 4 && weights[lightest] >= kLeastWeight)) return weights;
    std::swap(lightest, kept.back());
  }
}

double cost_of(const Square& a, const Column& b, const Column& weights) {
  double sum = 0.0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] == 0) continue;
    sum += weights[i] *
           (std::inner_product(weights.begin(), weights.end(), a[i].begin(), 0.0) - 2 * b[i]);
  }
  return sum;
}

/// Returns the two bones from `first` up to `end`, but for `own`, that alone would carry the point
/// best, each after its error.
std::array<std::pair<double, Index>, 2> closest_bones(Index point, const Vec3& place,
                                                      std::span<const ExampleFrame> frames,
                                                      Index first, std::size_t end,
                                                      std::span<const Index> own) {
  std::array<std::pair<double, Index>, 2> best{
      {{kDoubleInfinity, kNoIndex}, {kDoubleInfinity, kNoIndex}}};
  for (Index bone = first; bone < end; ++bone) {
    if (std::ranges::count(own, bone) > 0) continue;
    double miss = 0.0;
    for (std::size_t i = 0; i < kGlimpses; ++i) {
      const ExampleFrame& frame = frames[(2 * i + 1) * frames.size() / (2 * kGlimpses)];
      const DVec3 way = frame.bones[bone] * DVec4(place, 1) - DVec3(frame.points[point]);
      miss += glm::dot(way, way);
    }
    best[1] = std::min(best[1], {miss, bone});
    if (best[1] < best[0]) std::swap(best[0], best[1]);
  }
  return best;
}

}  // namespace

/// The bones that one point chooses among. Those that it has come first.
struct WeightSolver::Choice {
  std::size_t count = 0;
  std::size_t own = 0;
  std::array<Index, kMostCandidates> bones{};
  Column nearby{};  ///< The neighbours' mean weight on each.
  Square gram{};    ///< The products of the ways by which each alone would miss the point.
};

WeightSolver::WeightSolver(const RestPoints& rest, std::span<const ExampleFrame> frames)
    : rest_(rest),
      stride_((frames.size() + kSumLanes - 1) / kSumLanes * kSumLanes),
      points_(rest.places.size() * 3 * stride_, 0.0F),
      errors_(rest.places.size(), 0.0) {
  for (std::size_t row = 0; row < 3 * rest.places.size(); ++row) {
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
      points_[row * stride_ + frame] = frames[frame].points[row / 3][static_cast<int>(row % 3)];
    }
  }
}

WeightSolver::Choice WeightSolver::choice_for(Index point, std::span<const ExampleFrame> frames,
                                              bool looks_afar,
                                              const Decomposition& decomposition) const {
  Choice choice;
  const auto offer = [&](Index bone, double nearby) {
    std::size_t i = 0;
    while (i < choice.count && choice.bones[i] != bone) ++i;
    if (i == kMostCandidates) return;
    choice.count = std::max(choice.count, i + 1);
    choice.bones[i] = bone;
    choice.nearby[i] += nearby;
  };
  for (const auto& [bone, weight] : decomposition.weights[point]) {
    if (weight > 0) offer(bone, 0);
  }
  choice.own = choice.count;
  if (looks_afar) {
    for (const auto& [miss, bone] :
         closest_bones(point, rest_.places[point], frames, static_cast<Index>(rest_.given_bones),
                       decomposition.bones, std::span(choice.bones).first(choice.own))) {
      if (bone != kNoIndex) offer(bone, 0);
    }
  }
  const std::vector<Index>& neighbours = rest_.neighbours[point];
  for (const Index other : neighbours) {
    for (const auto& [bone, weight] : decomposition.weights[other]) {
      if (weight > 0) offer(bone, weight / static_cast<double>(neighbours.size()));
    }
  }
  for (const auto& [bone, weight] : rest_.weights[point]) {
    if (weight > 0 && looks_afar) offer(bone, 0);
  }
  return choice;
}

void WeightSolver::measure(Index point, std::vector<float>& misses, Choice& choice) const {
  const Vec3 place = rest_.places[point];
  const std::size_t n = stride_;
  for (std::size_t i = 0; i < choice.count; ++i) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const float* bone = &bones_[(std::size_t{3} * choice.bones[i] + axis) * 4 * n];
      const float* wanted = &points_[(std::size_t{3} * point + axis) * n];
      float* miss = &misses[(3 * i + axis) * n];
#pragma omp simd
      for (std::size_t t = 0; t < n; ++t) {
        miss[t] = bone[t] * place.x + bone[n + t] * place.y + bone[2 * n + t] * place.z +
                  (bone[3 * n + t] - wanted[t]);
      }
    }
    for (std::size_t j = 0; j <= i; ++j) {
      choice.gram[i][j] = choice.gram[j][i] =
          lane_dot(&misses[3 * i * n], &misses[3 * j * n], 3 * n);
    }
  }
}

void WeightSolver::solve(std::span<const ExampleFrame> frames, bool looks_afar,
                         Decomposition& decomposition) {
  bones_.assign(decomposition.bones * 12 * stride_, 0.0F);
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    for (std::size_t row = 0; row < 12 * decomposition.bones; ++row) {
      bones_[row * stride_ + frame] = static_cast<float>(
          frames[frame].bones[row / 12][static_cast<int>(row % 4)][static_cast<int>(row / 4 % 3)]);
    }
  }
  const double pull = kSmoothness * std::accumulate(errors_.begin(), errors_.end(), 0.0) /
                      static_cast<double>(errors_.size());
  std::vector<PointWeights> result = decomposition.weights;
#pragma omp parallel
  {
    std::vector<float> misses(kMostCandidates * 3 * stride_);
#pragma omp for schedule(dynamic, 64)
    for (std::size_t index = 0; index < result.size(); ++index) {
      const auto point = static_cast<Index>(index);
      Choice choice = choice_for(point, frames, looks_afar, decomposition);
      measure(point, misses, choice);
      Square a = choice.gram;
      Column b{};
      std::array<std::size_t, kMostCandidates> order{};
      for (std::size_t i = 0; i < choice.count; ++i) {
        const bool is_new = choice.bones[i] >= rest_.given_bones;
        b[i] = pull * choice.nearby[i] - (is_new ? kLocality / 2 * a[i][i] : 0);
        a[i][i] += pull + 1e-5 * a[i][i] + 1e-30;
        order[i] = i;
      }
      Column weights = least_on_simplex(a, b, std::span(order).first(choice.own));
      const Column other = least_on_simplex(a, b, std::span(order).first(choice.count));
      if (cost_of(a, b, other) < cost_of(a, b, weights)) weights = other;
      const double error = cost_of(choice.gram, {}, weights);
      if (!std::isfinite(error)) continue;
      errors_[point] = std::max(error, 0.0);
      result[point] = {};
      for (std::size_t i = 0, used = 0; i < choice.count; ++i) {
        if (weights[i] > 0) {
          result[point][used++] = {choice.bones[i], static_cast<float>(weights[i])};
        }
      }
    }
  }
  decomposition.weights = std::move(result);
}

}  // namespace clothbake
