#pragma once

#include "core/geometry/subdivide.h"
#include "core/scene/mesh.h"

namespace clothbake {

/// The vertices at `places` on `mesh`, with all that its own have, and no triangles or primitives.
Mesh resample(const Mesh& mesh, std::span<const SurfacePoint> places);

/// `mesh` as `subdivision` cuts it. Each primitive's new vertices follow its old ones; the
/// subdivision's are put into that order too. In an FBX mesh each is a new control point.
Mesh subdivided(const Mesh& mesh, Subdivision& subdivision);

/// `mesh` with only the `count` heaviest influences of each vertex, in order of their weight.
Mesh with_heaviest_influences(Mesh mesh, std::size_t count);

}  // namespace clothbake
