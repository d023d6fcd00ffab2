// Reads a glTF mesh into a scene's `Mesh`, with all its primitives in one set of vertex arrays.
#pragma once

#include "core/scene/mesh.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// Reads a mesh, and repairs what viewers tolerate: weights that do not sum to 1, and normals and
/// tangents with no direction. A primitive with no positions comes out with no vertices.
Mesh read_mesh(const Document& document, const tinygltf::Mesh& source);

/// Returns whether deformation reads or replaces the attribute (positions, normals, tangents,
/// joints and weights), so that it is not copied to an output as it is.
bool is_deformation_attribute(std::string_view name);

}  // namespace clothbake::gltf
