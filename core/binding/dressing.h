// Puts garments on a character: places them, sews them, eases them out of the body, and skins them.
// This is the entry point of core/binding.
#pragma once

#include "core/base/warnings.h"
#include "core/binding/placement.h"

namespace clothbake {

/// A mesh node that has been given a new mesh and a skin.
struct BoundMesh {
  Index node = 0;
  Index source_mesh = 0;  ///< The mesh that it was made from, in the scene of its file.
};

class GarmentBinder {
 public:
  /// All garments are bound to `scene` as it is now, and not to each other. `other_clips` may be
  /// named as poses, besides the scene's own.
  GarmentBinder(Scene& scene, std::vector<Clip> other_clips, double metres_per_unit);

  /// Adds the meshes of `garment` to the scene. Their vertices keep their order and their own
  /// space. A garment that does not lie on a body is an input error.
  std::vector<BoundMesh> add(const Scene& garment, const GarmentFit& fit, Warnings& warnings);

  /// Binds those of the scene's own mesh `nodes` that no bone carries and that lie on a body.
  std::vector<BoundMesh> bind_uncarried(std::span<const Index> nodes, Warnings& warnings);

 private:
  /// Returns the characters in `pose`. They live as long as the binder.
  std::span<const WearerBody> wearers_in(const GarmentPose& pose);
  GarmentPlacement place(std::span<const Vec3> points, const GarmentFit& fit, Warnings& warnings);
  std::optional<std::vector<BoundMesh>> add_with_own_skin(const Scene& garment,
                                                          const GarmentFit& fit,
                                                          Warnings& warnings);

  Scene& scene_;
  Scene undressed_;
  double metres_per_unit_;
  std::map<std::tuple<GarmentPose::Kind, std::string, double>, std::vector<WearerBody>> wearers_;
};

/// Returns whether the mesh at `node` would be left behind: the scene has a skeleton, no bone
/// carries the mesh, and no clip moves the node itself.
bool is_uncarried(const Scene& scene, Index node);

}  // namespace clothbake
