// Builds a garment's simulated mesh from its welded render mesh, and records which particle each
// render vertex follows.
#pragma once

#include <span>
#include <vector>

#include "core/cloth/limits.h"
#include "core/cloth/material.h"
#include "core/maps/welded_mesh.h"

namespace clothbake {

/// Pairs a render vertex with the particle whose offset from the skin it takes.
struct Binding {
  Index vertex = 0;
  Index particle = 0;
};

/// Holds a simulated mesh: a garment's particles and their bindings to the render mesh. A proxy
/// mesh has no bindings.
struct SimMesh {
  Surface surface;                ///< The particles in the bind shape, in metres.
  std::vector<Limits> limits;     ///< For each particle.
  Mesh mesh;                      ///< The particles in the mesh's own space, to be skinned.
  std::vector<Binding> bindings;  ///< The bindings, sorted by vertex.
  /// Each particle's material; empty if the material is uniform.
  std::vector<VertexMaterial> vertex_material;
};

/// Makes a particle of each free point of the welded mesh, and of the pinned points within two
/// rings of one; other points cost the solver nothing. The result is empty if no point is free.
/// `drawn` is the render mesh of `welded`, as it is to be skinned.
SimMesh make_sim_mesh(const WeldedMesh& welded, const Mesh& drawn,
                      std::span<const Limits> point_limits,
                      std::span<const VertexMaterial> point_materials = {});

/// Returns the mesh's triangles, wound consistently and facing the way that its normals do.
std::vector<Triangle> facing_triangles(const SimMesh& sheet);

}  // namespace clothbake
