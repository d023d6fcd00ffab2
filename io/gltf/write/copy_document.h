// Copies a whole input document into a glTF output, for the writers that edit the character's own
// file instead of building a new one.
#pragma once

#include "core/base/warnings.h"
#include "io/gltf/document.h"
#include "io/gltf/write/builder.h"

namespace clothbake::gltf {

/// Whether images in separate files stay linked or are embedded. The images of a converted model
/// are always embedded.
enum class Images { kLinked, kEmbedded };

/// Copies all of `source` into an empty builder, keeping every index. Only the storage changes: the
/// buffers are merged, and paths are made relative to the output.
void copy_document(const Document& source, Images images, Builder& builder, Warnings& warnings);

}  // namespace clothbake::gltf
