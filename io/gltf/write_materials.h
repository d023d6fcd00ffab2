#pragma once

#include "core/base/warnings.h"
#include "io/gltf/builder.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// Copies the materials, under their own indices, with their textures and the bytes of their
/// images. An image that cannot be read is a warning, and what refers to it is dropped.
void write_materials(const Document& source, Builder& builder, Warnings& warnings);

}  // namespace clothbake::gltf
