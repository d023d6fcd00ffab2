#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/scene/scene.h"

namespace clothbake {

/// For each node, whether it is a joint of any skin.
std::vector<bool> joint_flags(const Scene& scene);

/// `name` without a prefix such as `mixamorig:` or `Armature|`.
std::string_view bare_name(std::string_view name);

/// The bones called `wanted` or else, in this order: those called so but for a prefix on either
/// side, those that match it as a pattern, and nodes that are no joints. None is a usage error.
std::vector<Index> find_bones(const Scene& scene, const std::string& wanted);

/// The nearest node above the whole skeleton that carries `node`; kNoIndex if there is none.
Index node_above_skeleton(const Scene& scene, Index node);

}  // namespace clothbake
