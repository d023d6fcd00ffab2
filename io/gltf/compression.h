// Decodes the compression of meshopt and of Draco, and encodes the former. A decoded
// document looks as if it had never been compressed. The code is in meshopt.cpp and draco.cpp.
#pragma once

#include "core/scene/mesh.h"
#include "io/files/size_limits.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

constexpr const char* kMeshopt = "EXT_meshopt_compression";
constexpr const char* kDraco = "KHR_draco_mesh_compression";

/// Returns a buffer view's decoded bytes, given its extension object and its compressed bytes.
Bytes decode_meshopt(const Json& extension, ByteView packed, Budget& budget);

/// Compresses a buffer view's attributes or triangle indices as `extension` describes. If that
/// names a filter, `bytes` must already be in the filter's encoding.
Bytes encode_meshopt(const Json& extension, ByteView bytes);

/// Returns an order of the mesh's vertices that compresses well: the old index at each new
/// position. Each primitive keeps its own range. `triangles` receives the mesh's triangles,
/// reordered and renumbered.
std::vector<Index> compressible_order(const Mesh& mesh, std::vector<Triangle>& triangles);

/// Decodes each Draco primitive into its accessors. The document's buffer views must be loaded.
void decode_draco(Document& document, Budget& budget);

}  // namespace clothbake::gltf
