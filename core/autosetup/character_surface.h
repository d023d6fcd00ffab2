// All the meshes of one character as a single surface, on which the automatic set-up works.
#pragma once

#include <map>
#include <vector>

#include "core/geometry/surface.h"
#include "core/scene/scene.h"

namespace clothbake {

/// The finest LOD of each mesh node in the bind shape, in metres, with its seams closed. Nodes that
/// are skinned alike are sewn to each other too.
struct CharacterSurface {
  Surface surface;
  std::map<Index, std::vector<Index>> points_of_node;  ///< For each vertex of a node, its point.
  std::vector<Index> node_at;   ///< For each point, the first mesh node that has it.
  std::vector<Index> bone_at;   ///< For each point, the joint with the most weight, or kNoIndex.
  std::vector<Index> piece_at;  ///< For each point, the lowest point that is connected to it.
  std::vector<float> area_at;   ///< For each point, a third of the area of its triangles.
};

/// Returns the mesh nodes of each character in the scene. Nodes belong together if their skins have
/// a joint in common, and all the nodes that no skin carries make one more group.
std::vector<std::vector<Index>> find_characters(const Scene& scene);

CharacterSurface make_character_surface(const Scene& scene, std::span<const Index> nodes,
                                        double metres_per_unit);

}  // namespace clothbake
