// Decoding EXT_meshopt_compression and KHR_draco_mesh_compression. Both rewrite a document as if
// it had never been compressed.
#pragma once

#include "io/gltf/document.h"
#include "io/limits.h"

namespace clothbake::gltf {

constexpr const char* kMeshopt = "EXT_meshopt_compression";
constexpr const char* kDraco = "KHR_draco_mesh_compression";

/// The bytes of a buffer view, given its extension object and its compressed bytes.
Bytes decode_meshopt(const Json& extension, ByteView packed, Budget& budget);

/// Gives the accessors of compressed primitives their data. The document's views must be loaded.
void decode_draco(Document& document, Budget& budget);

}  // namespace clothbake::gltf
