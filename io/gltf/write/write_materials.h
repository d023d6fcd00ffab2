// Copies the input's materials, textures and images into a glTF output, embedding the images.
#pragma once

#include "core/base/warnings.h"
#include "io/gltf/document.h"
#include "io/gltf/write/builder.h"

namespace clothbake::gltf {

/// Embeds the source's image at `index` in the builder, and returns its JSON. If it cannot be read,
/// returns nothing and adds a warning that ends with the text `otherwise`.
std::optional<Json> embedded_image(const Document& source, std::size_t index, Builder& builder,
                                   Warnings& warnings, std::string_view otherwise);

/// Copies the materials, under their own indices, with their textures and the bytes of their
/// images. An image that cannot be read is a warning, and what refers to it is dropped.
void write_materials(const Document& source, Builder& builder, Warnings& warnings);

/// Adds the materials after those of the document at `path`, which is being built in `out`. An
/// image that cannot be read stays a URI, for the writer that needs it to warn of.
void append_materials(const Document& source, const Path& path, Assembler& out);

}  // namespace clothbake::gltf
