// Each particle is a ball that overlaps its neighbours, so that together they make a wall that no
// other ball can pass.
#pragma once

#include "core/cloth/slots.h"

namespace clothbake {

/// For each point.
std::vector<float> ball_radii(const Surface& rest);

class SelfCollision {
 public:
  explicit SelfCollision(const Fabric& fabric);

  /// Finds the balls that may meet soon. `reach` turns velocities into their motions until then.
  void find(const Particles& all, float reach);

  /// Parts those within this band, or between it and the next, at the end of a round.
  void solve(std::size_t band, const Particles& all) const;

  /// The same for all others, which needs every band to have ended its round.
  void solve_far(const Particles& all) const { solve(pairs_.size() - 1, all); }
  [[nodiscard]] bool has_far_pairs() const { return !pairs_.back().empty(); }

 private:
  struct Pair {
    Index a;
    Index b;
    float distance;  ///< Metres: the least that is allowed.
  };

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
  std::vector<std::vector<Pair>> found_;  ///< For each block.
  std::vector<std::vector<Pair>> pairs_;  ///< For each band, and last the far ones.
};

}  // namespace clothbake
