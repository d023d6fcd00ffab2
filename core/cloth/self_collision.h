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

  /// Parts those that belong to this node of the partition, at the end of a round.
  void solve(std::size_t node, const Particles& all) const;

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
  std::vector<std::vector<Pair>> pairs_;  ///< For each node of the partition.
};

}  // namespace clothbake
