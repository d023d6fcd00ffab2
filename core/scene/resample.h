// Derives new meshes from a `Mesh`, with its skin weights, morph targets and attributes carried
// over: by barycentric resampling, by subdivision, or with fewer influences.
#pragma once

#include "core/geometry/subdivide.h"
#include "core/scene/mesh.h"

namespace clothbake {

/// Returns a mesh with a vertex at each of `places` on `mesh`, and all vertex data interpolated.
/// The result has no triangles or primitives.
Mesh resample(const Mesh& mesh, std::span<const SurfacePoint> places);

/// Returns `mesh` with `subdivision` applied. Each primitive's new vertices follow its old ones,
/// and `subdivision` is reordered to match. In an FBX mesh each new vertex is a new control point.
Mesh subdivided(const Mesh& mesh, Subdivision& subdivision);

/// Returns `mesh` with only the `count` heaviest influences of each vertex, heaviest first and
/// renormalised.
Mesh with_heaviest_influences(Mesh mesh, std::size_t count);

}  // namespace clothbake
