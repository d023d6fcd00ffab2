#pragma once

#include "core/pack/layout.h"
#include "io/files/output.h"
#include "io/sink_request.h"

namespace clothbake::gltf {

/// The still mesh that goes with a vertex animation texture.
struct LookupMesh {
  const Path& path;
  const Layout& layout;
  std::span<const Vec3> shape;        ///< A row of that layout.
  const std::vector<bool>& mirrored;  ///< For each of its meshes.
  std::vector<float> lookups;         ///< Two for each vertex, mesh after mesh.
};

/// The first UV set after 0 that none of the request's meshes has.
std::size_t free_uv_set(const SinkRequest& request);

/// Writes a node for each mesh, in order, with the lookups as that UV set.
std::vector<OutputFile> write_lookup_mesh(const SinkRequest& request, const LookupMesh& mesh,
                                          Warnings& warnings);

}  // namespace clothbake::gltf
