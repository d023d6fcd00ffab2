// Recovers the bind shape: a mesh as it was modelled, upright and at world size. Files do not say
// where that is, and the pose stored in their nodes can be far from it.
#pragma once

#include <vector>

#include "core/scene/scene.h"

namespace clothbake {

/// Returns the matrix that takes the vertices of the mesh at `node` to its bind shape, in the
/// file's units.
Matrix bind_placement(const Scene& scene, Index node);

/// Returns each node's world matrix in the bind pose. A node that is not a joint keeps its stored
/// transform relative to its parent.
std::vector<Matrix> bind_pose(const Scene& scene);

/// Returns the bind shape of the mesh at `node`, times `scale`, with unit normals and no tangents.
Shape bind_shape(const Scene& scene, Index node, double scale = 1.0);

/// Returns whether two mesh nodes have the same bones and bind placement, so that a vertex of one
/// could be skinned as a vertex of the other.
bool moves_alike(const Scene& scene, Index a, Index b);

}  // namespace clothbake
