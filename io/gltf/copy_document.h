#pragma once

#include "core/base/warnings.h"
#include "io/gltf/builder.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// What becomes of images in files of their own. Those of a converted model are always embedded.
enum class Images { kLinked, kEmbedded };

/// Starts an empty builder off with all of `source`, under the same numbers. Only where the data is
/// kept changes: the buffers become one, and paths lead from the new place.
void copy_document(const Document& source, Images images, Builder& builder, Warnings& warnings);

}  // namespace clothbake::gltf
