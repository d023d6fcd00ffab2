// Levels of detail (LODs): groups the mesh nodes that show one object at different resolutions, by
// their names or as the file declares them, and looks up those groups.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/warnings.h"
#include "core/scene/scene.h"

namespace clothbake {

/// A node name such as `Cape_LOD2`, split into its base and its LOD number.
struct LevelName {
  std::string base;
  std::optional<int> number;  ///< Unset if the name has no LOD suffix.
};

/// Splits off the LOD suffix of `name`. Blender's `.001` suffix for a repeated name is dropped.
LevelName split_level_name(const std::string& name);

/// Returns the name that all LODs share: `Cape` for `Cape_LOD2`. Any other name is unchanged.
std::string group_name(const std::string& name);

/// Adds LOD groups to the scene for the mesh nodes whose names, or whose ancestors' names, differ
/// only in an LOD suffix.
void group_levels_by_name(Scene& scene);

/// Adds the LOD groups that a file declares, and marks all their meshes as shown. Each of `roots`,
/// finest first, has one level's meshes at or under it. Returns false if the first root has no
/// shown mesh that is still ungrouped.
bool declare_levels(std::span<const Index> roots, Scene& scene);

/// Sorts `scene.mesh_nodes` and groups LODs by name. It is the last step in reading a scene's
/// meshes.
void sort_and_group_mesh_nodes(Scene& scene);

/// Returns all LODs of `node`, finest first, or just `node` if it is in no group.
std::vector<Index> levels_of(const Scene& scene, Index node);

/// Returns `nodes` without those that have a finer LOD among `nodes`.
std::vector<Index> finest_levels(const Scene& scene, std::span<const Index> nodes);

/// Warns of each LOD group that is only partly in `covered`, since the character would pop when a
/// player switches LOD. `covered` holds the nodes that the spec's tables apply to, and `tables`
/// names those tables in the message.
void warn_of_levels_left_out(const Scene& scene, std::span<const Index> covered,
                             std::string_view tables, Warnings& warnings);

}  // namespace clothbake
