// Encodes a mesh primitive as glTF from the scene's data alone, for meshes that no source document
// has, such as converted or subdivided ones.
#pragma once

#include <functional>

#include "core/scene/mesh.h"
#include "io/gltf/write/assembler.h"

namespace clothbake::gltf {

/// Writes the primitive's indices, shape, attributes and morph targets, and returns its JSON. It
/// has no material and no skin weights.
Json primitive_json(const Mesh& mesh, const Primitive& primitive, Assembler& out);

/// Writes the skin weights and adds them to `attributes`. A vertex that has none is bound to the
/// joint that `spare_joint` returns.
void add_influences(const Mesh& mesh, const Primitive& primitive,
                    const std::function<std::uint16_t()>& spare_joint, Assembler& out,
                    Json& attributes);

}  // namespace clothbake::gltf
