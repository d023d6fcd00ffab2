// Watches the listed pairs of features that are still too far apart to touch. Most stay so for a
// whole step, and watching them in SIMD lanes costs far less than solving them as contacts.
#pragma once

#include "core/collision/contact_search.h"
#include "core/collision/distance_kernel.h"

namespace clothbake {

class DistantPairs {
 public:
  /// Starts to watch `pairs` from where they lie in `scene.before`, and appends those that are
  /// already near to `near`. The scene's last point must be one that no pair uses.
  void add(const ContactScene& scene, std::span<const FeaturePair> pairs,
           std::vector<FeaturePair>& near);

  /// Moves the pairs that may have touched on their way to `scene.now` to the end of `near`.
  void take_near(const ContactScene& scene, std::vector<FeaturePair>& near);

  /// Forgets the pairs that have a stray point.
  void remove_strays(const ContactScene& scene);

 private:
  /// Holds the pairs of one kind. Lane `i` of the blocks belongs to pair `i`.
  struct Pool {
    std::vector<FeaturePair> pairs;
    std::vector<DistanceBlock> blocks;
  };

  static void remove(std::size_t index, Pool& pool);
  /// Measures the pool at `points` from its block `first` on, and moves the near pairs to `near`.
  void watch(PairKind kind, std::size_t first, std::span<const Vec3> points,
             std::span<const Vec3> rest, std::vector<FeaturePair>& near);

  std::array<Pool, 2> pools_;  ///< By `PairKind`.
  std::vector<unsigned> near_bits_;
};

}  // namespace clothbake
