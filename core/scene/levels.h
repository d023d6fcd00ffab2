// Levels of detail: mesh nodes that stand for one thing, more or less coarsely.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/warnings.h"
#include "core/scene/scene.h"

namespace clothbake {

/// A name such as `Cape_LOD2`, taken apart. Blender's `.001` for a repeated name is left out.
struct LevelName {
  std::string base;
  std::optional<int> number;  ///< None if the name has no such ending.
};

LevelName split_level_name(const std::string& name);

/// The name for all levels: `Cape` for `Cape_LOD2`. Any other name stays as it is.
std::string group_name(const std::string& name);

/// Adds to the scene's groups the mesh nodes whose names, or whose ancestors', differ only in such
/// an ending.
void group_levels_by_name(Scene& scene);

/// Groups the meshes at or under each of `roots`, finest first, as a file declares them, and shows
/// them all. False if the first has none that is shown and is not in a group yet.
bool declare_levels(std::span<const Index> roots, Scene& scene);

/// The last step in reading a scene's meshes: puts them in their order, and groups them by name.
void sort_and_group_mesh_nodes(Scene& scene);

/// The levels of `node`, finest first; just itself if it has no others.
std::vector<Index> levels_of(const Scene& scene, Index node);

/// Of `nodes`, those that no finer level among them stands in for.
std::vector<Index> finest_levels(const Scene& scene, std::span<const Index> nodes);

/// Warns of the levels that are not among `covered`, the nodes of the spec's `tables`, though
/// another level is: the character would jump when a player changes between them.
void warn_of_levels_left_out(const Scene& scene, std::span<const Index> covered,
                             std::string_view tables, Warnings& warnings);

}  // namespace clothbake
