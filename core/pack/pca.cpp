#include "core/pack/pca.h"

#include <numeric>

#include "core/pack/tracks.h"

namespace clothbake {
namespace {

constexpr std::size_t kSampledTracks = 192;  ///< In the first sample.
constexpr std::size_t kSampleGrowth = 6;
constexpr std::size_t kLargestMotion = std::size_t{1} << 28U;  ///< Vectors, in all frames.

/// The share of the tolerance that dropped components may use, without quantisation.
constexpr float kExactShare = 0.99F;
/// The share that dropped components may use when quantisation needs the rest.
constexpr float kRoundedShare = 0.75F;
constexpr float kFinelyRoundedShare = 0.95F;
constexpr int kMostHalvings = 12;

/// The deviations as weights (a column for each shape) times shapes (a row for each).
struct Factors {
  Dense weights;
  Dense shapes;
};

/// Runs the PCA. `care` weights the directions: at 1 they count as much as positions, relative to
/// their tolerances.
Factors factorise(const Motion& motion, const BasisGoal& goal, float care) {
  std::vector<float> scales(motion.deviations.columns(),
                            care == 0 ? 0.0F : care * goal.margin.distance / goal.margin.sine);
  std::fill_n(scales.begin(), 3 * motion.positions, 1.0F);
  Dense weights = principal_directions(motion.deviations, scales, goal.most_targets - 1);
  Dense shapes = inner_products(weights, motion.deviations);
  return {std::move(weights), std::move(shapes)};
}

std::optional<std::size_t> fewest_shapes(const Motion& motion, const Factors& factors,
                                         const Tolerance& margin) {
  const auto suffice = [&](std::size_t count) {
    return is_within(error_of(motion, factors.weights, factors.shapes, count, {}, margin), margin);
  };
  std::size_t low = 0;
  std::size_t high = factors.weights.columns();
  if (!suffice(high)) return std::nullopt;
  while (low < high) {
    const std::size_t middle = (low + high) / 2;
    if (suffice(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return high;
}

float rounded(float value, float step) {
  return step == 0 ? value : std::rint(value / step) * step;
}

class BasisFitter {
 public:
  BasisFitter(const FrameSequence& sequence, std::span<const Vec3> base, Tracks tracks)
      : base_(base), tracks_(std::move(tracks)), motion_(motion_of(sequence, tracks_)) {}

  [[nodiscard]] const Motion& motion() const { return motion_; }

  /// Fits a basis within `margin`, with all components if `takes_all` and otherwise the fewest.
  [[nodiscard]] std::optional<Morphs> fit(const Factors& factors, const BasisGoal& goal,
                                          const Tolerance& margin, bool takes_all) const {
    for (const float share : {kRoundedShare, kFinelyRoundedShare, kExactShare}) {
      const bool rounds = share != kExactShare;
      if (rounds && !goal.rounds) continue;
      const Tolerance unrounded{margin.distance * share, margin.sine < 1 ? margin.sine * share : 1};
      const std::optional<std::size_t> fewest = fewest_shapes(motion_, factors, unrounded);
      if (!fewest) continue;
      const std::size_t count = takes_all ? factors.weights.columns() : *fewest;
      Steps steps;
      if (rounds) {
        steps = {binary_step(goal.margin.distance / 2), binary_step(goal.margin.sine / 2)};
      }
      for (int halvings = 0; halvings <= (rounds ? kMostHalvings : 0); ++halvings) {
        const Factors stored = as_stored(factors, count, steps);
        const Tolerance error =
            error_of(motion_, stored.weights, stored.shapes, count + 1, to_base(), margin);
        if (is_within(error, margin)) return as_morphs(stored, steps);
        (error.distance > margin.distance ? steps.position : steps.direction) /= 2;
      }
    }
    return std::nullopt;
  }

 private:
  /// Returns for each track the offset from its mean to the base.
  [[nodiscard]] Row to_base() const {
    Row shifts(motion_.means.size());
    for (std::size_t i = 0; i < shifts.size(); ++i) {
      shifts[i] = base_[tracks_.vectors[i]] - motion_.means[i];
    }
    return shifts;
  }

  /// Returns the factors as they are stored: with weights from 0 to 1, and a last shape that leads
  /// from the base. That one is computed after the others are rounded, to absorb their mean error.
  [[nodiscard]] Factors as_stored(const Factors& factors, std::size_t count,
                                  const Steps& steps) const {
    const std::size_t frames = factors.weights.rows();
    Factors stored{{frames, count + 1}, {count + 1, factors.shapes.columns()}};
    std::vector<float> ranges;
    std::vector<double> means;
    for (std::size_t shape = 0; shape < count; ++shape) {
      const std::span<const float> from = factors.weights.column(shape);
      const std::span<float> to = stored.weights.column(shape);
      const float low = std::ranges::min(from);
      const float range = ranges.emplace_back(std::ranges::max(from) - low);
      std::ranges::transform(from, to.begin(), [&](float weight) {
        const float share = range > 0 ? (weight - low) / range : 0.0F;
        return std::min(rounded(share, steps.position == 0 ? 0.0F : kWeightStep), 1.0F);
      });
      means.push_back(std::accumulate(to.begin(), to.end(), 0.0) / static_cast<double>(frames));
    }
    std::ranges::fill(stored.weights.column(count), 1.0F);

    const Row shifts = to_base();
    for (std::size_t i = 0; i < stored.shapes.columns(); ++i) {
      const float step = i / 3 < motion_.positions ? steps.position : steps.direction;
      const std::span<float> to = stored.shapes.column(i);
      double rest = -shifts[i / 3][static_cast<int>(i % 3)];
      for (std::size_t shape = 0; shape < count; ++shape) {
        to[shape] = rounded(factors.shapes.column(i)[shape] * ranges[shape], step);
        rest -= to[shape] * means[shape];
      }
      to[count] = rounded(static_cast<float>(rest), step);
    }
    return stored;
  }

  [[nodiscard]] Morphs as_morphs(const Factors& stored, const Steps& steps) const {
    Morphs morphs{.base = {base_.begin(), base_.end()},
                  .keys = std::vector<WeightKey>(stored.weights.rows()),
                  .unit = steps.position};
    for (Index shape = 0; shape < stored.weights.columns(); ++shape) {
      Row& offsets = morphs.targets.emplace_back(Target{Row(base_.size(), Vec3(0)), steps}).offsets;
      for (std::size_t i = 0; i < offsets.size(); ++i) {
        if (tracks_.track_of[i] == kNoIndex) continue;
        const std::size_t x = std::size_t{3} * tracks_.track_of[i];
        offsets[i] = {stored.shapes.column(x)[shape], stored.shapes.column(x + 1)[shape],
                      stored.shapes.column(x + 2)[shape]};
      }
      for (Index frame = 0; frame < morphs.keys.size(); ++frame) {
        morphs.keys[frame].frame = frame;
        morphs.keys[frame].weights.push_back({shape, stored.weights.column(shape)[frame]});
      }
    }
    return morphs;
  }

  std::span<const Vec3> base_;
  Tracks tracks_;
  Motion motion_;
};

bool is_too_large(const FrameSequence& sequence, const Tracks& tracks) {
  return sequence.rows.size() * tracks.vectors.size() > kLargestMotion;
}

}  // namespace

std::optional<Morphs> small_basis(const FrameSequence& sequence, std::span<const Vec3> base,
                                  const BasisGoal& goal) {
  if (goal.most_targets == 0) return std::nullopt;
  Tracks tracks = find_tracks(sequence, base);
  if (is_too_large(sequence, tracks)) return std::nullopt;
  // If a few tracks need too many shapes, so do all; and that is much quicker to find out.
  for (std::size_t count = kSampledTracks; 2 * count < tracks.vectors.size();
       count *= kSampleGrowth) {
    const Motion sample = motion_of(sequence, sample_of(tracks, count));
    if (!fewest_shapes(sample, factorise(sample, goal, 1.0F), goal.margin * kRoundedShare)) {
      return std::nullopt;
    }
  }
  const BasisFitter fitter(sequence, base, std::move(tracks));
  return fitter.fit(factorise(fitter.motion(), goal, 1.0F), goal, goal.margin, false);
}

ClosestBasis closest_basis(const FrameSequence& sequence, std::span<const Vec3> base,
                           const BasisGoal& goal) {
  Tracks tracks = find_tracks(sequence, base);
  if (goal.most_targets == 0 || is_too_large(sequence, tracks)) return {};
  const BasisFitter fitter(sequence, base, std::move(tracks));
  const Motion& motion = fitter.motion();
  const bool has_directions = motion.positions < motion.means.size();
  const Tolerance only_positions{goal.margin.distance, 1.0F};

  const auto fit_with_directions = [&](float care) -> std::optional<Morphs> {
    if (!has_directions || goal.margin.distance == 0) return std::nullopt;
    const Factors factors = factorise(motion, goal, care);
    std::optional<Morphs> morphs = fitter.fit(factors, goal, goal.margin, false);
    return morphs ? std::move(morphs) : fitter.fit(factors, goal, only_positions, true);
  };
  if (std::optional<Morphs> morphs = fit_with_directions(1.0F)) return {std::move(morphs)};

  const Factors last_resort = factorise(motion, goal, 0.0F);
  const float least = error_of(motion, last_resort.weights, last_resort.shapes,
                               last_resort.weights.columns(), {}, {kInfinity, 1.0F})
                          .distance;
  const float shortfall = least / kExactShare;
  if (shortfall >= goal.margin.distance) return {std::nullopt, shortfall};
  for (const float care : {0.25F, 0.05F}) {
    if (std::optional<Morphs> morphs = fit_with_directions(care)) return {std::move(morphs)};
  }
  return {fitter.fit(last_resort, goal, only_positions, has_directions), shortfall};
}

}  // namespace clothbake
