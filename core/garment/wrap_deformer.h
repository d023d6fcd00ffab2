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

  /// Writes each render point's offset from its skinned position in `skin`, kept within the point's
  /// own limits.
  void find_offsets(const Shape& skin, std::span<const WrapVertex> wrap_vertices,
                    std::vector<Vec3>& offsets) const;

 private:
  Skinner skinner_;
  std::vector<BarycentricBlock> barycentrics_;
  std::vector<LimitBlock> limits_;
};

}  // namespace clothbake
