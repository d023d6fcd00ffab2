#pragma once

#include "core/skin/skinner.h"

namespace clothbake {

/// Skinning run backwards: finds the shape that a player must morph a mesh to, so that plain linear
/// skinning takes it to a given shape in the world.
class Unskinner {
 public:
  /// `mesh` stands for the node's, whose method and rest weights do not count.
  Unskinner(const Scene& scene, Index node, Mesh mesh);
  Unskinner(const Unskinner&) = delete;
  Unskinner& operator=(const Unskinner&) = delete;
  ~Unskinner() = default;

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }

  /// Sets `local` to the mesh's shape plus the offsets that lead to `wanted` in `pose`, on top of
  /// the mesh's own morph targets. A vertex that skinning alone puts there gets exactly none.
  ///
  /// Where a matrix all but flattens space, as between bones that are turned half round or under a
  /// scale of 0, a vertex gets only the part of its offset that the matrix keeps.
  void run(const Pose& pose, const Shape& wanted, Detail detail, Shape& local);

  /// The most that any matrix so far lengthens an offset by.
  [[nodiscard]] float gain() const { return gain_; }

  /// The most that any has lengthened one direction over another, and so widened an angle.
  [[nodiscard]] float distortion() const { return distortion_; }

  /// The longest part of an offset that was lost so far, in the world's units.
  [[nodiscard]] float loss() const { return loss_; }

 private:
  void unskin(std::size_t vertex, const Posture& posture, const Shape& wanted, Shape& local);

  Scene rig_;  ///< Only nodes and skins.
  Mesh mesh_;
  Skinner skinner_;
  std::vector<double> usual_sizes_;  ///< Of the palette's entries, in the stored pose.
  Shape skinned_;
  float gain_ = 0.0F;
  float distortion_ = 1.0F;
  float loss_ = 0.0F;
};

}  // namespace clothbake
