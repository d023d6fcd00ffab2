// The wrap deformer, which moves a render mesh with a different simulated mesh, such as a proxy
// mesh or a finer level of detail.
#pragma once

#include "core/cloth/fabric.h"
#include "core/garment/sim_mesh.h"
#include "core/garment/wrap_kernel.h"
#include "core/geometry/nearest.h"
#include "core/skin/skinner.h"

namespace clothbake {

/// Returns the wrap deformer's input for a simulated mesh of `triangles`: each particle's position
/// and normal when skinned (`before`) and when simulated (`after`).
std::vector<WrapVertex> make_wrap_vertices(std::span<const Vec3> before,
                                           std::span<const Vec3> after,
                                           std::span<const Triangle> triangles);

/// Deforms a render mesh by a simulated mesh. Each render point keeps its barycentric position on a
/// triangle and its height over it, and the surface curves between particles as their normals do.
class WrapDeformer {
 public:
  /// Binds the points of `drawn` to the simulated mesh at `barycentrics`, one for each point.
  /// `scene` must outlive the deformer.
  WrapDeformer(const Scene& scene, Index node, const SimMesh& drawn,
               std::span<const SurfacePoint> barycentrics);

  /// Returns the skinner for the render mesh's points.
  [[nodiscard]] const Skinner& skinner() const { return skinner_; }

  /// Makes linings and trims keep the places that they have on the cloth in the bind shape, where
  /// they would otherwise keep their skinned ones. Their skin weights seldom agree with the
  /// cloth's. `sheet` is the simulated mesh and `drawn` the render points, both in the bind shape.
  void hold_bind_places(const Surface& sheet, std::span<const Vec3> drawn);

  /// Writes each render point's offset from its skinned position in `skin`, kept within the point's
  /// own limits. `is_life_size` says that the pose neither scales nor mirrors the bind shape, which
  /// `hold_bind_places` needs.
  void find_offsets(const Shape& skin, std::span<const WrapVertex> wrap_vertices,
                    std::vector<Vec3>& offsets, bool is_life_size) const;

  void find_offsets(const Shape& skin, std::span<const WrapVertex> wrap_vertices,
                    std::vector<Vec3>& offsets) const {
    find_offsets(skin, wrap_vertices, offsets, false);
  }

  /// Moves each render point's offset back within its own limits.
  void confine(const Shape& skin, std::span<Vec3> offsets) const;

 private:
  Skinner skinner_;
  std::vector<BarycentricBlock> barycentrics_;
  std::vector<LimitBlock> limits_;
  /// Each point in the axes of the cloth under it; empty unless `hold_bind_places` was called.
  std::vector<VectorBlock> bind_places_;
};

}  // namespace clothbake
