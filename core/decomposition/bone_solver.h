// Finds the rigid transforms of the new bones in one frame, for weights that are given.
#pragma once

#include "core/decomposition/examples.h"

namespace clothbake {

class BoneSolver {
 public:
  BoneSolver(const RestPoints& rest, const Decomposition& decomposition);

  /// Improves the frame's new bones by `sweeps` rounds of coordinate descent. Any that the frame
  /// lacks are added, each where it best moves its own points.
  void solve(int sweeps, ExampleFrame& frame) const;

  /// Returns the middle of the points that a new bone moves, at rest.
  [[nodiscard]] DVec3 centre(std::size_t bone) const { return bones_[bone - given_].centre; }

 private:
  struct Member {
    Index point = 0;
    double weight = 0.0;
    double nearness = 0.0;  ///< Its weight, plus the mean of its neighbours'.
  };

  /// Its moments are sums over its points of u uᵀ, where u is the rest place with a fourth 1.
  struct Bone {
    std::vector<Member> members;
    DVec4 moment{0.0};       ///< The last column of its moment with itself.
    DVec4 near_moment{0.0};  ///< The same, by nearness alone.
    DVec3 centre{0.0};
    std::vector<std::pair<Index, Matrix>> overlaps;  ///< Its moments with other bones.
  };

  std::span<const Vec3> places_;
  std::size_t given_;
  std::vector<Bone> bones_;
};

}  // namespace clothbake
