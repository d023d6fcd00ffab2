#pragma once

#include <map>
#include <memory>

#include "core/bake/settings.h"
#include "core/geometry/nearest.h"

namespace clothbake {

/// For each mesh node that was cut finer: where its vertices are on the mesh as it was read, which
/// is what maps are computed on.
using Refinements = std::map<Index, std::vector<SurfacePoint>>;

/// Cuts the garments of the cloths that refine down to their resolution. `rigged` is the context's
/// scene as it is to be baked, or null if that is no different so far.
Refinements refine_garments(const MapContext& context, std::span<const ClothSettings> cloths,
                            std::unique_ptr<const Scene>& rigged);

/// A map on the finer mesh.
WeightMap refined_map(const WeightMap& values, std::span<const SurfacePoint> places);

}  // namespace clothbake
