// Deforms a mesh for a pose: morph targets, then skinning, then the blend to rest, which moves
// vertices back towards the undeformed shape by `Mesh::rest_weights`.
#pragma once

#include <span>

#include "core/skin/dual_quaternions.h"
#include "core/skin/palette.h"
#include "core/skin/skin_kernel.h"

namespace clothbake {

/// What to compute: positions only, or normals and tangents as well.
enum class Detail { kPositions, kShading };

/// The part of a pose that one mesh needs in order to be deformed.
struct Posture {
  Palette palette;
  Matrix undeformed{1.0};  ///< Places the undeformed mesh, for the blend to rest.
  std::vector<float> morph_weights;
};

/// Applies `matrix` on top of the posture, so that it transforms the whole deformed mesh.
inline void transform_posture(const Matrix& matrix, Posture& posture) {
  for (Matrix& each : posture.palette) each = matrix * each;
  posture.undeformed = matrix * posture.undeformed;
}

/// Deforms the mesh of one node. It is built once and run for each pose.
class Skinner {
 public:
  /// Lays out `mesh`, which is the node's mesh or a part of it. `scene` must outlive the skinner.
  Skinner(const Scene& scene, Index node, const Mesh& mesh);

  /// Returns the palette and morph weights of the node in `pose`.
  [[nodiscard]] Posture posture(const Pose& pose) const;

  /// Writes the deformed shape to `result`, reusing its memory. Normals and tangents are
  /// normalised.
  void run(Posture posture, Detail detail, Shape& result) const;

 private:
  /// Skins by dual quaternions if there are `pivots`, and else linearly.
  void run_with(std::span<const Pivot> pivots, Posture posture, Detail detail, Shape& result) const;

  const Scene* scene_;
  Index node_;
  SkinLayout layout_;
  std::vector<Pivot> pivots_;          ///< Empty for linear blend skinning.
  std::vector<float> linear_weights_;  ///< Empty unless the two methods are blended.
  Index carrier_ = kNoIndex;  ///< The node that the undeformed shape moves with, or kNoIndex.
  Matrix undeformed_{1.0};    ///< Places the undeformed shape relative to `carrier_`.
};

}  // namespace clothbake
