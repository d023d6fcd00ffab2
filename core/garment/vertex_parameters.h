// Evaluates a cloth's per-vertex coefficients from its maps and strokes, and converts them to the
// limits and materials of the welded mesh's points.
#pragma once

#include <vector>

#include "core/maps/map_evaluator.h"
#include "core/settings/bake_settings.h"

namespace clothbake {

/// Returns the mesh nodes that `cloth` names.
std::vector<Index> nodes_of(const Scene& scene, const ClothSettings& cloth);

/// Returns an evaluator for the maps of `cloth` on `node`, which is one of its mesh nodes.
MapEvaluator garment_maps(const MapContext& context, const ClothSettings& cloth, Index node);

/// Returns each coefficient's value at every vertex, with the strokes applied. A value out of range
/// inside the garment is a usage error. Leaves the region set in `maps`.
ForCoefficients<WeightMap> compute_coefficients(const ClothSettings& cloth, MapEvaluator& maps,
                                                Warnings& warnings);

/// Returns, for each vertex, whether it is in one of the garment's primitives and in its region.
std::vector<bool> garment_vertices(const WeldedMesh& welded, const WeightMap& region);

/// Returns, for each point of the welded mesh, the strictest limits of the cloth's vertices there.
/// A point that the cloth shares with other geometry is pinned, so that the mesh does not tear.
std::vector<Limits> point_limits(const WeldedMesh& welded,
                                 const ForCoefficients<WeightMap>& values);

/// Returns, for each point of the welded mesh, the largest material values of its vertices. The
/// result is empty if no map or stroke varies the material.
std::vector<VertexMaterial> point_materials(const WeldedMesh& welded, const ClothSettings& cloth,
                                            const ForCoefficients<WeightMap>& values);

/// Returns the reason why no vertex is free to move under `values`, for use in a warning.
std::string why_all_pinned(const ClothSettings& cloth, const ForCoefficients<WeightMap>& values,
                           MapEvaluator& maps);

}  // namespace clothbake
