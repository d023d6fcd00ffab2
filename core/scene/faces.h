// A mesh's faces and UVs as the formats of modelling programs hold them.
#pragma once

#include <map>

#include "core/scene/mesh.h"

namespace clothbake {

/// Returns the mesh's own polygons if it has any and `keeps_polygons` is set, or else its
/// triangles.
Polygons faces_of(const Mesh& mesh, bool keeps_polygons);

/// Returns the numbers of the `faces` that have each material.
std::map<std::string, std::vector<Index>> faces_by_material(const Mesh& mesh,
                                                            const Polygons& faces);

/// Which of a material's UV transforms to apply.
enum class UvTransforms { kAll, kDequantising };

/// Returns each vertex's place in the UV set, after its material's transform. The list is empty if
/// the mesh has no such set.
std::vector<glm::vec2> transformed_uvs(const Mesh& mesh, std::size_t set, UvTransforms which);

}  // namespace clothbake
