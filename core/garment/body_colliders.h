// Extracts the character's body (its meshes without the cloth) and fits capsules to it, so that
// garments can collide with either.
#pragma once

#include <map>

#include "core/geometry/surface.h"
#include "core/scene/scene.h"
#include "core/settings/collider_settings.h"

namespace clothbake {

/// Maps a mesh node to a flag for each vertex, set if the vertex is cloth and so not body.
using ClothVertices = std::map<Index, std::vector<bool>>;

/// Holds the part of one mesh node that is not cloth.
struct BodyPart {
  Index node;
  Surface surface;              ///< The welded mesh in the bind shape, in metres.
  std::vector<Index> vertices;  ///< For each point, one of the mesh's vertices there.
};

/// Returns the finest level of detail of each mesh, without the triangles that are wholly cloth.
std::vector<BodyPart> find_body(const Scene& scene, const ClothVertices& cloth_vertices,
                                double metres_per_unit);

/// Returns whether the mesh at `node` is scenery, such as a chair: the file has a skeleton, and no
/// bone carries the mesh.
bool is_scenery(const Scene& scene, Index node);

/// Returns the parts that are the character itself. It leaves out the meshes that no bone carries
/// and, if any part is skinned, the rigid ones, which are props.
std::vector<const BodyPart*> wearer_parts(const Scene& scene, std::span<const BodyPart> body);

/// Returns capsules that enclose the part of the body that each bone moves, and each of its props.
/// Spare props, which overlap each other or the body, get none.
std::vector<ColliderSettings> fit_capsules(const Scene& scene, std::span<const BodyPart> body,
                                           double metres_per_unit);

}  // namespace clothbake
