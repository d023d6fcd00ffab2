// Removes from a glTF document the data that nothing refers to any more.
#pragma once

#include "io/gltf/document.h"

namespace clothbake::gltf {

/// Returns `source` with `json`, an edited copy of its own, and with only the accessors and bytes
/// that this still uses. Accessors and buffer views are numbered anew; nothing else is.
std::shared_ptr<const Document> compacted(const Document& source, Json json);

}  // namespace clothbake::gltf
