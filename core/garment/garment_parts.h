// Puts a garment together from its parts: mesh nodes that are sewn to each other, trims that ride
// on it, and panels that face either way.
#pragma once

#include <optional>
#include <span>

#include "core/garment/cloth_selection.h"

namespace clothbake {

/// Returns one simulated mesh for all of `parts`, sewn where their points coincide. They must have
/// the same skin and the same bind placement.
SimMesh joined(std::span<ClothSelection* const> parts);

/// Selects the vertices of the mesh at `node` that lie near the free cloth of `garment`, and gives
/// them its limits. Returns none if there are none.
std::optional<ClothSelection> select_trim(const Scene& rigged, Index node,
                                          const ClothSelection& garment);

/// Turns the normals of each panel of `sheet`, which was made from `welded`, away from the body. A
/// panel that faces neither way, such as a sleeve, goes by most of its own normals.
void orient_normals(SimMesh& sheet, const WeldedMesh& welded);

}  // namespace clothbake
