// Queries on a scene's skeleton: which nodes are joints, and which bones a user's name means.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/scene/scene.h"

namespace clothbake {

/// Returns for each node whether it is a joint of any skin.
std::vector<bool> joint_flags(const Scene& scene);

/// Returns the joint at or above `node`, or kNoIndex. `is_joint` is from `joint_flags`.
inline Index carrying_joint(const Scene& scene, const std::vector<bool>& is_joint, Index node) {
  while (node != kNoIndex && !is_joint[node]) node = scene.nodes[node].parent;
  return node;
}

/// Returns `name` without a namespace prefix such as `mixamorig:` or `Armature|`.
std::string_view bare_name(std::string_view name);

/// Returns the bones that `wanted` names. It tries the exact name, then the name with prefixes
/// ignored on both sides, then a wildcard pattern; first among joints, then among the other nodes.
/// Throws a usage error if nothing matches.
std::vector<Index> find_bones(const Scene& scene, const std::string& wanted);

/// Returns the nearest node above the whole skeleton that moves `node`, or kNoIndex if there is
/// none. If no skeleton moves `node`, returns its parent.
Index node_above_skeleton(const Scene& scene, Index node);

/// Returns for each node a label of the rig that it is in, is skinned to or is carried by, or
/// kNoIndex. Skeletons that share a skin are one rig.
std::vector<Index> rig_labels(const Scene& scene);

/// Returns for each node whether it belongs to another rig than the mesh at `wearer`.
std::vector<bool> nodes_of_other_characters(const Scene& scene, Index wearer);

/// Returns `bone` or, if that is of another character than the mesh at `wearer`, any node of the
/// same name that is not.
Index own_namesake(const Scene& scene, Index bone, Index wearer);

}  // namespace clothbake
