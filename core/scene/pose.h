#pragma once

#include <vector>

#include "core/scene/scene.h"

namespace clothbake {

/// A scene at one moment. Both lists have an entry for each node.
struct Pose {
  std::vector<Matrix> world;
  std::vector<std::vector<float>> morph_weights;
};

/// The node's matrix relative to its parent, were it to have `transform`.
Matrix local_matrix(const Node& node, const Transform& transform);

/// The translation, rotation and scale of a matrix that has no shear.
Transform decompose(const Matrix& matrix);

/// Gives a node that has a matrix the same as a transform, so that channels can move it.
void make_animatable(Node& node);

/// The pose `time` seconds into `clip`, which holds its first and last keys beyond its ends. With
/// no clip, the pose that is stored in the nodes.
Pose pose_at(const Scene& scene, const Clip* clip, double time);

inline Pose stored_pose(const Scene& scene) { return pose_at(scene, nullptr, 0.0); }

}  // namespace clothbake
