#include "core/pack/plan.h"

#include <algorithm>

#include "core/pack/basis.h"
#include "core/pack/bounds.h"
#include "core/pack/copies.h"
#include "core/pack/key_targets.h"
#include "core/pack/keys.h"

namespace clothbake {
namespace {

constexpr float kUsableShare = 0.99F;  ///< Of a margin; the rest is for a player's own rounding.
constexpr float kWorstRounding = 0.8661F;  ///< In steps: half the diagonal of a cube.
constexpr float kShortestDirection =
    0.95F / kWorstRounding;  ///< As `choose_keys` allows, likewise.

/// A basis costs more to play than keys, and its weights take room; so it must save this much.
constexpr double kBasisShare = 0.8;

/// A way to spend the margin: on rounding, and what that leaves on dropping frames.
struct Recipe {
  Grid grid;
  std::vector<Index> keys;
};

/// `share` is rounding's. With `is_free`, positions may have any step, and directions any length.
Recipe recipe_for(const Reel& reel, const PackingGoal& goal, float share, bool is_free) {
  Margin left = goal.margin * kUsableShare;
  Grid grid;
  Steps& steps = grid.steps;
  if (share > 0) {
    const Margin own = left * share;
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
  return {grid, choose_keys(reel, left)};
}

std::vector<float> rounding_shares(const PackingGoal& goal) {
  return goal.rounds && goal.margin.distance > 0 ? std::vector{0.98F, 0.45F} : std::vector{0.0F};
}

/// A basis has its own errors at the two ends of a loop, unless those are the same.
bool loops_repeat(const Reel& reel, float gap) {
  for (std::size_t last = 0, first = 0; last < reel.cues.size(); ++last) {
    if (reel.cues[last].take != reel.cues[first].take) first = last;
    const auto is_near = [&](const Vec3& a, const Vec3& b) { return glm::distance(a, b) <= gap; };
    const auto repeats = [&](const Segment& each) {
      return is_direction(each) || std::ranges::equal(part_of(reel.rows[first], each),
                                                      part_of(reel.rows[last], each), is_near);
    };
    if (reel.cues[last].ends_loop && !std::ranges::all_of(reel.segments, repeats)) return false;
  }
  return true;
}

/// One target is kept for the bounds.
BasisGoal basis_goal(const PackingGoal& goal, std::size_t keys_to_beat) {
  const auto fewer = static_cast<std::size_t>(kBasisShare * static_cast<double>(keys_to_beat));
  return {goal.margin * kUsableShare, std::min(goal.most_targets - 1, fewer), goal.rounds};
}

Morphs bounded(const Reel& reel, const PackingGoal& goal, Morphs morphs) {
  widen_bounds(reel, goal.margin.distance, morphs);
  return morphs;
}

Morphs targets_for(const Reel& reel, std::span<const Vec3> base, std::span<const Index> keys,
                   const Grid& grid, const PackingGoal& goal) {
  Morphs morphs = key_targets(reel, base, keys, grid);
  return grid.steps.position == 0 ? morphs : bounded(reel, goal, std::move(morphs));
}

}  // namespace

std::vector<std::function<Morphs()>> plan_copies(const Reel& reel, const PackingGoal& goal) {
  std::vector<std::function<Morphs()>> best;
  std::size_t smallest = std::numeric_limits<std::size_t>::max();
  std::size_t fewest_keys = reel.rows.size();
  for (const float share : rounding_shares(goal)) {
    const Recipe recipe = recipe_for(reel, goal, share, true);
    fewest_keys = std::min(fewest_keys, recipe.keys.size());
    const std::size_t most = goal.most_targets - (share > 0 ? 2 : 0);
    std::vector<std::function<Morphs()>> copies;
    std::size_t size = 0;
    for (const std::vector<Index>& keys : cut_into_copies(reel.cues, recipe.keys, most)) {
      copies.emplace_back([&reel, &goal, keys, grid = recipe.grid] {
        return targets_for(reel, reel.rows[keys[0]], keys, grid, goal);
      });
      size += goal.size_of(copies.back()());
    }
    if (size < smallest) best = std::move(copies);
    smallest = std::min(smallest, size);
  }
  if (!loops_repeat(reel, goal.loop_gap)) return best;
  std::optional<Morphs> basis = small_basis(reel, reel.rows[0], basis_goal(goal, fewest_keys));
  if (!basis || goal.size_of(*basis) >= smallest) return best;
  return {[morphs = bounded(reel, goal, std::move(*basis))] { return morphs; }};
}

Overlay plan_overlay(const Reel& reel, std::span<const Vec3> base, const PackingGoal& goal) {
  Overlay best;
  std::size_t smallest = std::numeric_limits<std::size_t>::max();
  const auto consider = [&](std::optional<Morphs> morphs) {
    if (!morphs || morphs->targets.size() > goal.most_targets) return;
    const std::size_t size = goal.size_of(*morphs);
    if (size < smallest) best.morphs = std::move(morphs);
    smallest = std::min(smallest, size);
  };
  const Recipe exact = recipe_for(reel, goal, 0.0F, false);
  best.targets = exact_target_count(reel, base, exact.keys);
  if (best.targets <= goal.most_targets) {
    consider(key_targets(reel, base, exact.keys, exact.grid));
    for (const float share : rounding_shares(goal)) {
      if (share == 0) continue;
      const Recipe recipe = recipe_for(reel, goal, share, false);
      if (exact_target_count(reel, base, recipe.keys) > goal.most_targets) continue;
      consider(targets_for(reel, base, recipe.keys, recipe.grid, goal));
    }
  }
  if (goal.most_targets == 0 || (goal.margin.distance == 0 && (best.morphs || !goal.is_final))) {
    return best;
  }

  std::optional<Morphs> basis;
  if (best.morphs) {
    basis = small_basis(reel, base, basis_goal(goal, best.targets));
  } else {
    ClosestBasis closest = closest_basis(reel, base, basis_goal(goal, 2 * goal.most_targets));
    basis = std::move(closest.morphs);
    best.distance = closest.distance / kUsableShare;
  }
  if (basis) consider(bounded(reel, goal, std::move(*basis)));
  return best;
}

}  // namespace clothbake
