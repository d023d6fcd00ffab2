#pragma once

#include "core/base/warnings.h"
#include "io/gltf/builder.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// Adds the bytes of the image at `index`, and returns its JSON. One that cannot be read is a
/// warning, which ends in `otherwise`.
std::optional<Json> embedded_image(const Document& source, std::size_t index, Builder& builder,
                                   Warnings& warnings, std::string_view otherwise);

/// Copies the materials, under their own indices, with their textures and the bytes of their
/// images. An image that cannot be read is a warning, and what refers to it is dropped.
void write_materials(const Document& source, Builder& builder, Warnings& warnings);

}  // namespace clothbake::gltf
