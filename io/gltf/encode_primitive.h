// A primitive of a scene's mesh as glTF has it, written from the scene alone.
#pragma once

#include <functional>

#include "core/scene/mesh.h"
#include "io/gltf/assembler.h"

namespace clothbake::gltf {

/// With its shape, attributes and morph targets, but no material and no skin weights.
Json primitive_json(const Mesh& mesh, const Primitive& primitive, Assembler& out);

/// Adds the skin weights to `attributes`. A vertex that has none goes with the spare joint.
void add_influences(const Mesh& mesh, const Primitive& primitive,
                    const std::function<std::uint16_t()>& spare_joint, Assembler& out,
                    Json& attributes);

}  // namespace clothbake::gltf
