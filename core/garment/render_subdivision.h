// Subdivides the render meshes of cloths that set `refines`, so that they can show finer folds, and
// carries maps over to the new vertices.
#pragma once

#include <map>
#include <memory>

#include "core/geometry/nearest.h"
#include "core/settings/bake_settings.h"

namespace clothbake {

/// Maps each subdivided mesh node to its vertices' barycentric positions on the original mesh, on
/// which maps are computed.
using Refinements = std::map<Index, std::vector<SurfacePoint>>;

/// Subdivides the meshes of the cloths that set `refines` to their resolution. `rigged` is the
/// context's scene with the changes made so far, or null if there are none. If any mesh is
/// subdivided, `rigged` is replaced by a scene that has the new meshes.
Refinements refine_garments(const MapContext& context, std::span<const ClothSettings> cloths,
                            std::unique_ptr<const Scene>& rigged);

/// Interpolates a map of the original mesh at `places`, the vertices of the subdivided mesh.
WeightMap refined_map(const WeightMap& values, std::span<const SurfacePoint> places);

}  // namespace clothbake
