#pragma once

#include <span>

#include "core/skin/dual_quaternions.h"
#include "core/skin/palette.h"
#include "core/skin/skin_kernel.h"

namespace clothbake {

/// How much of a shape is wanted.
enum class Detail { kPositions, kShading };

/// All that a pose means for one mesh.
struct Posture {
  Palette palette;
  Matrix undeformed{1.0};  ///< Takes the mesh to where the blend to rest leads.
  std::vector<float> morph_weights;
};

inline void transform_posture(const Matrix& matrix, Posture& posture) {
  for (Matrix& each : posture.palette) each = matrix * each;
  posture.undeformed = matrix * posture.undeformed;
}

/// Morph targets, skinning and the blend to rest, for one mesh node. Built once, run for each pose.
class Skinner {
 public:
  /// `mesh` is the node's, or a part of it. `scene` must outlive the skinner.
  Skinner(const Scene& scene, Index node, const Mesh& mesh);

  [[nodiscard]] Posture posture(const Pose& pose) const;

  /// Fills `result`, reusing its memory. Normals and tangents come out at unit length.
  void run(Posture posture, Detail detail, Shape& result) const;

 private:
  const Scene* scene_;
  Index node_;
  SkinLayout layout_;
  std::vector<Pivot> pivots_;  ///< Empty for linear blending.
  Index carrier_ = kNoIndex;   ///< The node that carries the undeformed shape along.
  Matrix undeformed_{1.0};     ///< Relative to that node.
};

}  // namespace clothbake
