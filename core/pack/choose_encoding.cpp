#include "core/pack/choose_encoding.h"

#include <algorithm>

#include "core/pack/bounds.h"
#include "core/pack/key_targets.h"
#include "core/pack/keyframe_reduction.h"
#include "core/pack/morph_chunks.h"
#include "core/pack/pca.h"

namespace clothbake {
namespace {

/// The usable share of a tolerance; the rest is left for a player's own rounding.
constexpr float kUsableShare = 0.99F;
constexpr float kWorstRounding = 0.8661F;  ///< In quantisation steps: half a cube's diagonal.
/// The shortest blended direction that `choose_keys` allows, over the worst rounding error.
constexpr float kShortestDirection = 0.95F / kWorstRounding;

/// A PCA basis costs more to play than keyframes, and its weights take room, so it may have at most
/// this share of their targets.
constexpr double kBasisShare = 0.8;

/// A way to spend the tolerance: first on quantisation, and the rest on dropping frames.
struct Recipe {
  Grid grid;
  std::vector<Index> keys;
};

/// Returns the recipe that spends `share` of the tolerance on quantisation. With `is_free`,
/// position steps need not be powers of two, and directions may be shortened.
Recipe recipe_for(const FrameSequence& sequence, const PackingGoal& goal, float share,
                  bool is_free) {
  Tolerance left = goal.margin * kUsableShare;
  Grid grid;
  Steps& steps = grid.steps;
  if (share > 0) {
    const Tolerance own = left * share;
    steps = {own.distance / kWorstRounding, own.sine * kShortestDirection};
    if (!is_free) steps.position = binary_step(steps.position);
    if (is_free && steps.direction > kByteStep) {
      grid.direction_length = kByteStep / std::exchange(steps.direction, kByteStep);
    } else {
      steps.direction = binary_step(steps.direction);
    }
    grid.loop_step = steps.position;
    while (2 * kWorstRounding * grid.loop_step > goal.loop_gap) grid.loop_step /= 2;
    left.distance -= steps.position * kWorstRounding;
    left.sine -= steps.direction / grid.direction_length / kShortestDirection;
  }
  return {grid, choose_keys(sequence, left)};
}

std::vector<float> rounding_shares(const PackingGoal& goal) {
  return goal.rounds && goal.margin.distance > 0 ? std::vector{0.98F, 0.45F} : std::vector{0.0F};
}

/// Returns whether each loop's two ends have the same positions, to within `gap`. Otherwise a PCA
/// basis would have different errors at the two.
bool loops_repeat(const FrameSequence& sequence, float gap) {
  for (std::size_t last = 0, first = 0; last < sequence.frame_refs.size(); ++last) {
    if (sequence.frame_refs[last].take != sequence.frame_refs[first].take) first = last;
    const auto is_near = [&](const Vec3& a, const Vec3& b) { return glm::distance(a, b) <= gap; };
    const auto repeats = [&](const Segment& each) {
      return is_direction(each) || std::ranges::equal(part_of(sequence.rows[first], each),
                                                      part_of(sequence.rows[last], each), is_near);
    };
    if (sequence.frame_refs[last].ends_loop && !std::ranges::all_of(sequence.segments, repeats)) {
      return false;
    }
  }
  return true;
}

/// Returns the goal for a PCA basis, with one target reserved for `widen_bounds`.
BasisGoal basis_goal(const PackingGoal& goal, std::size_t keys_to_beat) {
  const auto fewer = static_cast<std::size_t>(kBasisShare * static_cast<double>(keys_to_beat));
  return {goal.margin * kUsableShare, std::min(goal.most_targets - 1, fewer), goal.rounds};
}

Morphs bounded(const FrameSequence& sequence, const PackingGoal& goal, Morphs morphs) {
  widen_bounds(sequence, goal.margin.distance, morphs);
  return morphs;
}

Morphs targets_for(const FrameSequence& sequence, std::span<const Vec3> base,
                   std::span<const Index> keys, const Grid& grid, const PackingGoal& goal) {
  Morphs morphs = key_targets(sequence, base, keys, grid);
  return grid.steps.position == 0 ? morphs : bounded(sequence, goal, std::move(morphs));
}

}  // namespace

std::vector<std::function<Morphs()>> plan_copies(const FrameSequence& sequence,
                                                 const PackingGoal& goal) {
  std::vector<std::function<Morphs()>> best;
  std::size_t smallest = std::numeric_limits<std::size_t>::max();
  std::size_t fewest_keys = sequence.rows.size();
  for (const float share : rounding_shares(goal)) {
    const Recipe recipe = recipe_for(sequence, goal, share, true);
    fewest_keys = std::min(fewest_keys, recipe.keys.size());
    const std::size_t most = goal.most_targets - (share > 0 ? 2 : 0);
    std::vector<std::function<Morphs()>> copies;
    std::size_t size = 0;
    for (const std::vector<Index>& keys :
         split_into_chunks(sequence.frame_refs, recipe.keys, most)) {
      copies.emplace_back([&sequence, &goal, keys, grid = recipe.grid] {
        return targets_for(sequence, sequence.rows[keys[0]], keys, grid, goal);
      });
      size += goal.size_of(copies.back()());
    }
    if (size < smallest) best = std::move(copies);
    smallest = std::min(smallest, size);
  }
  if (!loops_repeat(sequence, goal.loop_gap)) return best;
  std::optional<Morphs> basis =
      small_basis(sequence, sequence.rows[0], basis_goal(goal, fewest_keys));
  if (!basis || goal.size_of(*basis) >= smallest) return best;
  return {[morphs = bounded(sequence, goal, std::move(*basis))] { return morphs; }};
}

Overlay plan_overlay(const FrameSequence& sequence, std::span<const Vec3> base,
                     const PackingGoal& goal) {
  Overlay best;
  std::size_t smallest = std::numeric_limits<std::size_t>::max();
  const auto consider = [&](std::optional<Morphs> morphs) {
    if (!morphs || morphs->targets.size() > goal.most_targets) return;
    const std::size_t size = goal.size_of(*morphs);
    if (size < smallest) best.morphs = std::move(morphs);
    smallest = std::min(smallest, size);
  };
  const Recipe exact = recipe_for(sequence, goal, 0.0F, false);
  best.targets = exact_target_count(sequence, base, exact.keys);
  if (best.targets <= goal.most_targets) {
    consider(key_targets(sequence, base, exact.keys, exact.grid));
    for (const float share : rounding_shares(goal)) {
      if (share == 0) continue;
      const Recipe recipe = recipe_for(sequence, goal, share, false);
      if (exact_target_count(sequence, base, recipe.keys) > goal.most_targets) continue;
      consider(targets_for(sequence, base, recipe.keys, recipe.grid, goal));
    }
  }
  if (goal.most_targets == 0 || (goal.margin.distance == 0 && (best.morphs || !goal.is_final))) {
    return best;
  }

  std::optional<Morphs> basis;
  if (best.morphs) {
    basis = small_basis(sequence, base, basis_goal(goal, best.targets));
  } else {
    ClosestBasis closest = closest_basis(sequence, base, basis_goal(goal, 2 * goal.most_targets));
    basis = std::move(closest.morphs);
    best.distance = closest.distance / kUsableShare;
  }
  if (basis) consider(bounded(sequence, goal, std::move(*basis)));
  return best;
}

}  // namespace clothbake
