// Writes the static glTF mesh of a vertex animation texture (io/cache/vat.h), with an extra UV set
// that locates each vertex's texel.
#pragma once

#include "core/pack/layout.h"
#include "io/files/output.h"
#include "io/sinks/export_context.h"

namespace clothbake::gltf {

/// The data of the static mesh that goes with a vertex animation texture.
struct LookupMesh {
  const Path& path;
  const Layout& layout;
  std::span<const Vec3> shape;  ///< The base shape, as one row of `layout`.
  /// For each mesh of `layout`, whether its triangles wind the other way.
  const std::vector<bool>& mirrored;
  std::vector<float> lookups;  ///< The texel's U and V for each vertex, mesh after mesh.
};

/// Returns the first UV set after 0 that none of the exported meshes has.
std::size_t free_uv_set(const ExportContext& context);

/// Writes a node for each mesh, in order, with the lookups as the UV set that `free_uv_set`
/// returns. Returns the files, closed.
std::vector<OutputFile> write_lookup_mesh(const ExportContext& context, const LookupMesh& mesh,
                                          Warnings& warnings);

}  // namespace clothbake::gltf
