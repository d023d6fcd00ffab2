// Gives cloth bones their keys: the transforms that best give each frame, relative to their
// parents.
#pragma once

#include "core/decomposition/bone_solver.h"
#include "core/decomposition/garment_points.h"

namespace clothbake {

/// Each frame is solved afresh, so that a key depends on nothing but the shape of the cloth.
constexpr int kSweepsForAKey = 40;

struct NewBone {
  Index node = 0;
  Index parent = 0;      ///< Among the given bones.
  Matrix centring{1.0};  ///< From its own space to that of the points at rest.
  Transform rest;        ///< With this, it moves its points just as its parent would.
};

class BoneKeyer {
 public:
  /// The arguments must outlive the keyer.
  BoneKeyer(const Scene& scene, const GarmentPoints& points, const Decomposition& decomposition,
            const BoneSolver& solver, std::span<const NewBone> bones)
      : scene_(scene),
        points_(points),
        decomposition_(decomposition),
        solver_(solver),
        bones_(bones) {}

  /// Outside the frames that are baked, the bones follow the skin.
  void key_baked_clip(const BakedClip& baked, Clip& tracks) const;

  /// Has the bones follow the skin, unless they do so well enough at rest.
  void key_other_clip(const Clip& clip, Clip& tracks) const;

 private:
  using Key = std::vector<Transform>;

  [[nodiscard]] Key key_for(ExampleFrame frame) const;
  [[nodiscard]] bool strays_at_rest(ExampleFrame frame) const;

  /// Returns the keys that interpolation between the others would not restore closely enough.
  [[nodiscard]] std::vector<std::size_t> needed_keys(std::span<const double> times,
                                                     std::span<const Key> keys) const;
  void add_tracks(std::span<const double> times, std::span<const Key> keys, Clip& tracks) const;

  const Scene& scene_;
  const GarmentPoints& points_;
  const Decomposition& decomposition_;
  const BoneSolver& solver_;
  std::span<const NewBone> bones_;
};

}  // namespace clothbake
