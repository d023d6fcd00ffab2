// Self-collision as 0.2.0 declared it. Each particle is a ball that overlaps its neighbours, so
// that together they make a wall that no other ball can pass.
#pragma once

#include "core/cloth/slots.h"

namespace clothbake {

/// Finds and separates colliding particles. It does nothing if the fabric has no `cell_radii`.
class SelfCollision {
 public:
  /// Creates a solver with no pairs. `fabric` must outlive it.
  explicit SelfCollision(const Fabric& fabric);

  /// Finds the pairs of balls that may collide before the next call. A particle's velocity times
  /// `reach` is its predicted motion until then.
  void find(const Particles& all, float reach);

  /// Separates the pairs within `band`, or between it and the next. Call it at the end of a round.
  void solve(std::size_t band, const Particles& all) const;

  /// Separates the pairs whose bands are not neighbours. Every band must have finished its round.
  void solve_far(const Particles& all) const { solve(pairs_.size() - 1, all); }
  [[nodiscard]] bool has_far_pairs() const { return !pairs_.back().empty(); }

 private:
  struct Pair {
    Index a;
    Index b;
    float distance;  ///< The smallest distance allowed, in metres.
  };

  /// Holds a block of balls, with their rest, current and predicted positions.
  struct Balls {
    VectorBlock rest;
    VectorBlock now;
    VectorBlock soon;
    FloatBlock radius{};
    Bounds region;
  };

  void find_between(Index first, Index second, std::vector<Pair>& pairs) const;

  const Fabric* fabric_;
  std::vector<Balls> blocks_;
  std::vector<std::vector<Pair>> found_;  ///< The pairs found from each block.
  std::vector<std::vector<Pair>> pairs_;  ///< Each band's pairs, and last those of `solve_far`.
};

}  // namespace clothbake
