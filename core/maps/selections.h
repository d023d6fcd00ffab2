// Weight maps that select vertices by index, position, material or facing. They work on welded
// points, so the copies of a vertex at a seam always get the same value.
#pragma once

#include "core/maps/map_spec.h"
#include "core/maps/welded_mesh.h"

namespace clothbake {

/// Returns the per-vertex map that `source` describes; see map_spec.h for each kind of source.
WeightMap select(const WeldedMesh& welded, const VertexSource& source);
WeightMap select(const WeldedMesh& welded, const ShapeSource& source);
WeightMap select(const WeldedMesh& welded, const MaterialSource& source);
WeightMap select(const WeldedMesh& welded, const GradientSource& source);

/// Returns 0 outside the chosen primitives, and where those are sewn to others.
WeightMap select(const WeldedMesh& welded, const LooseSource& source);

/// Selects among the pieces of this mesh alone, whatever other meshes are nearer to the place.
WeightMap select(const WeldedMesh& welded, const PieceSource& source);

/// Returns 1 for each vertex where the surface faces along `direction`, and 0 where it faces away
/// or is edge-on.
WeightMap select_facing(const WeldedMesh& welded, const Vec3& direction);

/// Returns for each vertex a label of its piece or UV island. The source's place does not count.
std::vector<Index> piece_labels(const WeldedMesh& welded, const PieceSource& source);

}  // namespace clothbake
