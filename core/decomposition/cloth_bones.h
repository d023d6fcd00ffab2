// Fits new bones to one garment's baked cloth, and adds them to a scene with their weights and
// keys. This is the entry point of core/decomposition.
#pragma once

#include "core/decomposition/garment_points.h"

namespace clothbake {

/// The channels of the new bones, for each clip that needs any.
using BoneTracks = std::map<const Clip*, Clip>;

class ClothBones {
 public:
  /// In the `others`, which are not baked, the garment is to move as its skin does. Its meshes must
  /// have full skins. The arguments must outlive this object.
  ClothBones(const Scene& scene, const GarmentVertices& garment, std::span<const BakedClip> clips,
             std::span<const Clip* const> others);

  /// Returns the best weights found for at most `count` new bones. The cloth may need none.
  [[nodiscard]] Decomposition fit(std::size_t count) const;

  /// Returns the largest distance of a vertex from its baked place, in the scene's units.
  [[nodiscard]] double largest_error(const Decomposition& decomposition) const;

  /// Adds the bones to `result`, a copy of the scene, and weights the garment to them. They get
  /// keys in the baked clips, and in the others where the garment would else stray from its
  /// skin.
  void add_to(const Decomposition& decomposition, Scene& result, BoneTracks& tracks) const;

 private:
  const Scene& scene_;
  const GarmentVertices& garment_;
  std::span<const BakedClip> clips_;
  std::span<const Clip* const> others_;
  GarmentPoints points_;
  std::vector<ExampleFrame> examples_;
};

/// The outcome of a search for the fewest bones that keep within a tolerance.
struct FewestBones {
  /// The number that does, which may be more than was allowed; unset if even `most` does not.
  std::optional<std::size_t> count;
  double allowed_error = 0.0;  ///< The largest error with the number that was allowed.
};

FewestBones fewest_bones(const ClothBones& bones, double tolerance, std::size_t allowed,
                         std::size_t most);

}  // namespace clothbake
