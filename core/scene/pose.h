// Evaluates a clip at a given time, giving the world matrices and morph weights that skinning uses.
#pragma once

#include <vector>

#include "core/base/rotations.h"
#include "core/scene/scene.h"

namespace clothbake {

/// A scene's state at one moment. Both lists have an entry for each node.
struct Pose {
  std::vector<Matrix> world;
  std::vector<std::vector<float>> morph_weights;
};

/// Returns `transform` as a matrix relative to the node's parent. If the node has a fixed `matrix`,
/// returns that instead.
Matrix local_matrix(const Node& node, const Transform& transform);

/// Returns the translation, rotation and scale of a matrix that has no shear.
Transform decompose(const Matrix& matrix);

inline Rotation rotation_of(const Matrix& matrix) {
  return to_rotation(decompose(matrix).rotation);
}

/// Replaces the node's fixed `matrix`, if any, by the equivalent `transform`, so that channels can
/// animate it.
void make_animatable(Node& node);

/// Returns the pose `time` seconds into `clip`, which holds its first and last keyframes beyond its
/// ends. If `clip` is null, returns the pose that is stored in the nodes.
Pose pose_at(const Scene& scene, const Clip* clip, double time);

/// Returns the pose that is stored in the nodes, with no clip applied.
inline Pose stored_pose(const Scene& scene) { return pose_at(scene, nullptr, 0.0); }

}  // namespace clothbake
