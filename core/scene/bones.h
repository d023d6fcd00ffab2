// Queries on a scene's skeleton: which nodes are joints, and which bones a user's name means.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/scene/scene.h"

namespace clothbake {

/// Returns for each node whether it is a joint of any skin.
std::vector<bool> joint_flags(const Scene& scene);

/// Returns `name` without a namespace prefix such as `mixamorig:` or `Armature|`.
std::string_view bare_name(std::string_view name);

/// Returns the bones that `wanted` names. It tries the exact name, then the name with prefixes
/// ignored on both sides, then a wildcard pattern; first among joints, then among the other nodes.
/// Throws a usage error if nothing matches.
std::vector<Index> find_bones(const Scene& scene, const std::string& wanted);

/// Returns the nearest node above the whole skeleton that moves `node`, or kNoIndex if there is
/// none. If no skeleton moves `node`, returns its parent.
Index node_above_skeleton(const Scene& scene, Index node);

}  // namespace clothbake
