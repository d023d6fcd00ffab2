// One character's bones in one pose, as the search for a humanoid looks at them.
#pragma once

#include <vector>

#include "core/scene/scene.h"

namespace clothbake {

struct Skeleton {
  const Scene* scene = nullptr;
  /// The joints of one rig and the nodes under them, each after its parent. In a scene with no
  /// skin, all nodes are bones.
  std::vector<Index> bones;
  std::vector<Matrix> pose;  ///< For each node of the scene, its world matrix.
  /// For each node, whether it carries skin weight or a mesh. Where no bone does, a bone counts if
  /// it has keys or children. Controls and the tips of chains do not.
  std::vector<bool> is_used;
  std::vector<std::vector<Index>> children;  ///< For each node, the bones directly under it.
};

inline DVec3 place_of(const Skeleton& skeleton, Index bone) { return skeleton.pose[bone][3]; }

/// Returns for each node whether it carries skin weight or a rigid mesh.
std::vector<bool> weighted_nodes(const Scene& scene);

/// Returns the bones from `top` down to `bone`, both included. If `top` is not above `bone`, they
/// start at the root.
std::vector<Index> path_down(const Scene& scene, Index top, Index bone);

/// Returns the skeleton of each rig that has enough bones for a humanoid, in the bind pose and in
/// the order of the file.
std::vector<Skeleton> find_skeletons(const Scene& scene);

}  // namespace clothbake
