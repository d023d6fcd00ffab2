// EXT_meshopt_compression and KHR_draco_mesh_compression. Decoding rewrites a document as if it had
// never been compressed.
#pragma once

#include "core/scene/mesh.h"
#include "io/gltf/document.h"
#include "io/limits.h"

namespace clothbake::gltf {

constexpr const char* kMeshopt = "EXT_meshopt_compression";
constexpr const char* kDraco = "KHR_draco_mesh_compression";

/// The bytes of a buffer view, given its extension object and its compressed bytes.
Bytes decode_meshopt(const Json& extension, ByteView packed, Budget& budget);

/// The other way, for attributes or triangles. A filter's work must have been done.
Bytes encode_meshopt(const Json& extension, ByteView bytes);

/// An order of the mesh's vertices in which neighbours follow each other, so that they compress
/// well. Each primitive keeps its own run; `triangles` gets the mesh's, reordered and renumbered.
std::vector<Index> compressible_order(const Mesh& mesh, std::vector<Triangle>& triangles);

/// Gives the accessors of compressed primitives their data. The document's views must be loaded.
void decode_draco(Document& document, Budget& budget);

}  // namespace clothbake::gltf
