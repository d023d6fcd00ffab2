// Inverse skinning, for exporting baked cloth as morph targets on a mesh that keeps its skin.
#pragma once

#include "core/skin/skinner.h"

namespace clothbake {

/// Finds the shape that a player must morph a mesh to, so that plain linear blend skinning takes it
/// to a given shape in world space.
class Unskinner {
 public:
  /// Uses `mesh` in place of the node's own mesh. The node's skinning method and the mesh's rest
  /// weights are ignored.
  Unskinner(const Scene& scene, Index node, Mesh mesh);
  Unskinner(const Unskinner&) = delete;
  Unskinner& operator=(const Unskinner&) = delete;
  ~Unskinner() = default;

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }

  /// Sets `local` to the mesh's shape plus the offsets that lead to `wanted` in `pose`, on top of
  /// the mesh's own morph targets. A vertex that skinning alone puts there gets an offset of
  /// exactly 0.
  ///
  /// Where a skinning matrix is nearly singular, as between bones twisted by 180 degrees or under a
  /// scale of 0, a vertex gets only the part of its offset that the matrix preserves.
  void run(const Pose& pose, const Shape& wanted, Detail detail, Shape& local);

  /// Returns the largest factor by which any skinning matrix so far lengthens an offset.
  [[nodiscard]] float gain() const { return gain_; }

  /// Returns the largest condition number of any skinning matrix so far, which is the factor by
  /// which it can widen an angle.
  [[nodiscard]] float distortion() const { return distortion_; }

  /// Returns the longest part of an offset lost so far to a singular matrix, in world units.
  [[nodiscard]] float loss() const { return loss_; }

 private:
  void unskin(std::size_t vertex, const Posture& posture, const Shape& wanted, Shape& local);

  Scene rig_;  ///< Only nodes and skins.
  Mesh mesh_;
  Skinner skinner_;
  std::vector<double> usual_sizes_;  ///< The scale of each palette entry in the stored pose.
  Shape skinned_;
  float gain_ = 0.0F;
  float distortion_ = 1.0F;
  float loss_ = 0.0F;
};

}  // namespace clothbake
