#pragma once

#include "core/scene/mesh.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// Reads a mesh, and mends what players forgive: weights that do not sum to 1, and normals and
/// tangents with no direction. A primitive with no positions comes out with no vertices.
Mesh read_mesh(const Document& document, const tinygltf::Mesh& source);

/// Whether the attribute is one that deformation reads or replaces, and so is not passed on.
bool is_deformation_attribute(std::string_view name);

}  // namespace clothbake::gltf
