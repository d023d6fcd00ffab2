#include "core/decomposition/decompose.h"

#include <numeric>

#include "core/base/cancellation.h"
#include "core/decomposition/bone_solver.h"
#include "core/decomposition/weight_solver.h"

namespace clothbake {
namespace {

constexpr int kRoundsAfterAdding = 4;
constexpr int kLastRounds = 24;
constexpr int kSweepsInARound = 3;
constexpr int kMostAdditions = 24;
constexpr double kKeySlack = 0.5;

/// Returns up to `count` points around `seed`, nearest first.
std::vector<Index> points_around(const RestPoints& rest, Index seed, std::size_t count) {
  std::vector<Index> found{seed};
  std::vector<bool> is_found(rest.places.size(), false);
  is_found[seed] = true;
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Index other : rest.neighbours[found[i]]) {
      if (is_found[other] || found.size() >= count) continue;
      is_found[other] = true;
      found.push_back(other);
    }
  }
  return found;
}

class Decomposer {
 public:
  Decomposer(const RestPoints& rest, std::vector<ExampleFrame> frames)
      : rest_(rest),
        frames_(std::move(frames)),
        weight_solver_(rest, frames_),
        result_{rest.weights, rest.given_bones} {
    weight_solver_.solve(frames_, false, result_);
  }

  Decomposition run(std::size_t new_bones) {
    for (int i = 0; i < kMostAdditions && added() < new_bones; ++i) {
      add_bones(std::min(new_bones, added() + added() / 2 + 1));
      improve(kRoundsAfterAdding);
    }
    improve(kLastRounds);
    const std::span<const double> errors = weight_solver_.errors();
    result_.key_slack = kKeySlack * std::sqrt(std::accumulate(errors.begin(), errors.end(), 0.0) /
                                              static_cast<double>(errors.size() * frames_.size()));
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::size_t added() const { return result_.bones - rest_.given_bones; }

  /// Gives each further bone a patch of points around one with a large error.
  void add_bones(std::size_t wanted) {
    const std::span<const double> errors = weight_solver_.errors();
    std::vector<double> scores(errors.begin(), errors.end());
    for (std::size_t point = 0; point < scores.size(); ++point) {
      for (const Index other : rest_.neighbours[point]) scores[point] += errors[other];
    }
    std::vector<Index> seeds(scores.size());
    std::iota(seeds.begin(), seeds.end(), 0);
    std::ranges::stable_sort(seeds, std::greater(), [&](Index point) { return scores[point]; });
    const std::size_t size = scores.size() / (2 * wanted) + 1;
    std::vector<bool> is_taken(scores.size(), false);
    for (const Index seed : seeds) {
      if (added() == wanted || scores[seed] == 0) break;
      if (is_taken[seed]) continue;
      const std::vector<Index> patch = points_around(rest_, seed, 2 * size);
      for (std::size_t i = 0; i < patch.size(); ++i) {
        if (i < size) result_.weights[patch[i]] = {{{static_cast<Index>(result_.bones), 1.0F}}};
        is_taken[patch[i]] = true;
      }
      ++result_.bones;
    }
  }

  void improve(int rounds) {
    for (int round = 0; round < rounds; ++round) {
      throw_if_cancelled();
      const BoneSolver solver(rest_, result_);
#pragma omp parallel for schedule(dynamic, 4)
      for (ExampleFrame& frame : frames_) solver.solve(kSweepsInARound, frame);
      weight_solver_.solve(frames_, round % 4 == 1, result_);
    }
    drop_idle_bones();
  }

  void drop_idle_bones() {
    std::vector<Index> numbers(result_.bones, kNoIndex);
    for (const PointWeights& own : result_.weights) {
      for (const auto& [bone, weight] : own) numbers[bone] = weight > 0 ? 0 : numbers[bone];
    }
    Index kept = 0;
    for (std::size_t bone = 0; bone < numbers.size(); ++bone) {
      if (bone >= rest_.given_bones && numbers[bone] == kNoIndex) continue;
      for (ExampleFrame& frame : frames_) frame.bones[kept] = frame.bones[bone];
      numbers[bone] = kept++;
    }
    result_.bones = kept;
    for (ExampleFrame& frame : frames_) frame.bones.resize(kept);
    for (PointWeights& own : result_.weights) {
      for (Influence& each : own) each.joint = numbers[each.joint];
    }
  }

  const RestPoints& rest_;
  std::vector<ExampleFrame> frames_;
  WeightSolver weight_solver_;
  Decomposition result_;
};

}  // namespace

Decomposition decompose_skinning(const RestPoints& rest, std::vector<ExampleFrame> frames,
                                 std::size_t new_bones) {
  return Decomposer(rest, std::move(frames)).run(new_bones);
}

}  // namespace clothbake
