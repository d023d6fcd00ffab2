#pragma once

#include <vector>

#include "core/bake/settings.h"
#include "core/maps/maps.h"

namespace clothbake {

/// The mesh nodes that are `cloth`'s garments.
std::vector<Index> nodes_of(const Scene& scene, const ClothSettings& cloth);

/// For computing the maps of one of those garments.
Maps garment_maps(const MapContext& context, const ClothSettings& cloth, Index node);

/// Each coefficient's value at every vertex, after the strokes. A value outside the coefficient's
/// range, in the garment, is a usage error. Leaves the region set in `maps`.
ForCoefficients<WeightMap> compute_coefficients(const ClothSettings& cloth, Maps& maps,
                                                Warnings& warnings);

/// For each vertex, whether it is in one of the garment's primitives and in its region.
std::vector<bool> garment_vertices(const Canvas& canvas, const WeightMap& region);

/// For each point of the canvas, the strictest limits of the cloth's vertices there. A point that
/// the cloth shares with other geometry is pinned, lest the mesh tear.
std::vector<Limits> point_limits(const Canvas& canvas, const ForCoefficients<WeightMap>& values);

/// For each point, the largest values of the vertices there; empty if no map varies the fabric.
std::vector<Weave> point_weave(const Canvas& canvas, const ClothSettings& cloth,
                               const ForCoefficients<WeightMap>& values);

/// Why no vertex is free to move under `values`.
std::string why_all_pinned(const ClothSettings& cloth, const ForCoefficients<WeightMap>& values,
                           Maps& maps);

}  // namespace clothbake
