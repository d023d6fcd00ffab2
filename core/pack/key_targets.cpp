#include "core/pack/key_targets.h"

#include <algorithm>
#include <map>

#include "core/base/cancellation.h"

namespace clothbake {
namespace {

constexpr std::size_t kKeysPerWholeKey = 16;

/// A row as a player will have it, and the weights that give it.
struct Played {
  Row row;
  std::map<Index, float> weights;
};

Played blend_of(const Played& from, const Played& to, float share) {
  Played blend = from;
  for (std::size_t i = 0; i < blend.row.size(); ++i) {
    blend.row[i] += (to.row[i] - from.row[i]) * share;
  }
  for (const auto& [target, weight] : to.weights) blend.weights.try_emplace(target, 0.0F);
  for (auto& [target, weight] : blend.weights) {
    weight += ((to.weights.contains(target) ? to.weights.at(target) : 0.0F) - weight) * share;
  }
  return blend;
}

class KeyCoder {
 public:
  KeyCoder(const FrameSequence& sequence, std::span<const Vec3> base, std::span<const Index> keys,
           const Grid& grid)
      : sequence_(sequence),
        keys_(keys),
        grid_(grid),
        morphs_{.base = {base.begin(), base.end()},
                .keys = std::vector<WeightKey>(keys.size()),
                .unit = grid.steps.position},
        origin_{morphs_.base},
        lengths_(base.size(), 1.0F) {
    if (grid.direction_length < 1) take_directions_away();
  }

  Morphs run() && {
    const std::size_t stride = grid_.steps.position == 0 ? 1 : kKeysPerWholeKey;
    std::size_t from = 0;
    Played earlier = code(0, origin_);
    while (from + 1 < keys_.size()) {
      std::size_t to = from + 1;
      while (to - from < stride && to + 1 < keys_.size() &&
             frame_ref(to + 1).take == frame_ref(from).take) {
        ++to;
      }
      Played later = is_repeat(from, to) ? keep(to, earlier) : code(to, origin_);
      code_between(from, earlier, to, later);
      earlier = std::move(later);
      from = to;
    }
    return std::move(morphs_);
  }

 private:
  [[nodiscard]] const FrameRef& frame_ref(std::size_t key) const {
    return sequence_.frame_refs[keys_[key]];
  }

  [[nodiscard]] bool is_repeat(std::size_t from, std::size_t to) const {
    const bool needs_finer_step = frame_ref(to).ends_loop && grid_.steps.position != 0;
    return !needs_finer_step &&
           std::ranges::equal(sequence_.rows[keys_[from]], sequence_.rows[keys_[to]]);
  }

  /// Adds a target, always at full weight, that cancels the moving normals and tangents, so that
  /// the other targets can build shortened ones.
  void take_directions_away() {
    const std::vector<bool> moves = moving_vectors(sequence_, morphs_.base);
    Target target{Row(moves.size(), Vec3(0)), grid_.steps};
    for (const Segment& segment : sequence_.segments) {
      for (std::size_t i = segment.first; i < segment.first + segment.count; ++i) {
        if (!is_direction(segment) || !moves[i]) continue;
        lengths_[i] = grid_.direction_length;
        target.offsets[i] = -morphs_.base[i];
      }
    }
    add(std::move(target), origin_);
  }

  void add(Target target, Played& played) {
    round_offsets(sequence_.segments, target);
    if (is_zero(target.offsets)) return;
    for (std::size_t i = 0; i < played.row.size(); ++i) played.row[i] += target.offsets[i];
    played.weights[static_cast<Index>(morphs_.targets.size())] = 1.0F;
    morphs_.targets.push_back(std::move(target));
  }

  Played keep(std::size_t key, Played played) {
    morphs_.keys[key].frame = keys_[key];
    for (const auto& [target, weight] : played.weights) {
      morphs_.keys[key].weights.push_back({target, weight});
    }
    return played;
  }

  Played code(std::size_t key, Played guess) {
    throw_if_cancelled();
    const std::span<const Vec3> wanted = sequence_.rows[keys_[key]];
    Target target{Row(wanted.size()), grid_.steps, guess.weights.empty() ? keys_[key] : kNoIndex};
    if (frame_ref(key).ends_loop) target.steps.position = grid_.loop_step;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      target.offsets[i] = wanted[i] * lengths_[i] - guess.row[i];
    }
    add(std::move(target), guess);
    return keep(key, std::move(guess));
  }

  void code_between(std::size_t from, const Played& earlier, std::size_t to, const Played& later) {
    if (to - from < 2) return;
    const std::size_t key = (from + to) / 2;
    const Played middle = code(
        key, blend_of(earlier, later, share_at(sequence_, keys_[from], keys_[key], keys_[to])));
    code_between(from, earlier, key, middle);
    code_between(key, middle, to, later);
  }

  const FrameSequence& sequence_;
  std::span<const Index> keys_;
  Grid grid_;
  Morphs morphs_;
  Played origin_;               ///< What whole keys start from.
  std::vector<float> lengths_;  ///< What each vector of a row is scaled by.
};

}  // namespace

Morphs key_targets(const FrameSequence& sequence, std::span<const Vec3> base,
                   std::span<const Index> keys, const Grid& grid) {
  return KeyCoder(sequence, base, keys, grid).run();
}

std::size_t exact_target_count(const FrameSequence& sequence, std::span<const Vec3> base,
                               std::span<const Index> keys) {
  std::size_t count = 0;
  std::span<const Vec3> earlier = base;
  for (const Index key : keys) {
    const std::span<const Vec3> row = sequence.rows[key];
    if (!std::ranges::equal(row, earlier) && !std::ranges::equal(row, base)) ++count;
    earlier = row;
  }
  return count;
}

}  // namespace clothbake
