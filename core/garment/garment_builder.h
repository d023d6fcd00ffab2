// Builds garments from the settings: selects the cloth, makes its simulated mesh, and binds the
// drawn meshes and colliders to it.
#pragma once

#include <vector>

#include "core/garment/garment.h"
#include "core/garment/render_subdivision.h"

namespace clothbake {

/// Returns the nearest common ancestor of the joints that carry weight in the node's skin. Returns
/// the node itself if no skin moves it, and kNoIndex if the joints have no common ancestor.
Index default_root(const Scene& scene, Index node);

/// Builds the garments in `settings` that have a vertex free to move, with inner ones before those
/// that are worn over them. Their maps are computed in `context`, and they are skinned as in
/// `rigged`, which must outlive them.
std::vector<Garment> make_garments(const MapContext& context, const Scene& rigged,
                                   const Refinements& refinements, const BakeSettings& settings);

}  // namespace clothbake
