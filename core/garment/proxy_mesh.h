// Builds the proxy mesh that is simulated in place of a render mesh: its outer layer, a remeshed
// copy, or a mesh that the user supplies. A wrap deformer moves the render mesh with it.
#pragma once

#include <optional>

#include "core/garment/sim_mesh.h"
#include "core/settings/bake_settings.h"

namespace clothbake {

/// Returns the longest edge that `resolution` allows. Longer edges are halved, and so come out at
/// about `resolution`.
inline float longest_edge_at(float resolution) { return 1.5F * resolution; }

/// Throws a usage error if `resolution` would divide `surface` into too many particles.
void check_resolution(const Surface& surface, float resolution);

/// Returns the outer layer of `drawn`, replaced by the cloth's proxy and remeshed to its resolution
/// where those are set. Returns nothing if `drawn` can be simulated as it is. It may change the
/// normals of `drawn`, through `take_layers`.
std::optional<SimMesh> make_proxy_mesh(const WeldedMesh& welded, const ClothSettings& cloth,
                                       SimMesh& drawn);

/// Returns the outer layer of a thick or layered mesh, or nothing if that is all of `drawn`. The
/// other points of `drawn` get the outer layer's normals, so that their limits do not hold it back.
/// The body's vertical axis passes through the point `axis`.
std::optional<SimMesh> take_outer_layer(SimMesh& drawn, const Vec3& axis);

/// Works as `take_outer_layer` does, but keeps the close layers that self-collision can keep apart.
std::optional<SimMesh> take_layers(SimMesh& drawn, const Vec3& axis, const ClothSettings& cloth);

}  // namespace clothbake
