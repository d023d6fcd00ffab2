// Finds the parts of the meshes that each `[[cloth]]` selects and evaluates their per-vertex
// settings. This is the first stage of building garments.
#pragma once

#include "core/garment/render_subdivision.h"
#include "core/garment/sim_mesh.h"

namespace clothbake {

/// Holds the part of one mesh node that a `[[cloth]]` selects, with its per-vertex limits.
struct ClothSelection {
  ClothSettings settings;  ///< The cloth's settings, with the name filled in.
  WeldedMesh welded;
  /// The selected part of the render mesh as particles, before any proxy mesh replaces it.
  SimMesh drawn;
};

/// Returns the selections of `cloths` that have a vertex free to move. A garment's coarser levels
/// of detail are included whether or not they are named. `rigged` is the context's scene after skin
/// overrides and subdivision.
std::vector<ClothSelection> select_cloth(const MapContext& context, const Scene& rigged,
                                         const Refinements& refinements,
                                         std::span<const ClothSettings> cloths);

/// Warns if any backstop sphere is smaller than the edges at its particle, so that the cloth can
/// slip past it.
void warn_of_small_spheres(const SimMesh& sheet, const ClothSettings& cloth, Warnings& warnings);

}  // namespace clothbake
