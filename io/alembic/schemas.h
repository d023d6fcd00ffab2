// Builds the objects of Alembic's geometry schemas: transforms, polygon meshes and face sets.
#pragma once

#include <set>

#include "core/scene/mesh.h"
#include "io/alembic/archive.h"

namespace clothbake::alembic {

/// What changes in a mesh from frame to frame.
struct MeshSamples {
  Samples points;  ///< In the order of the input file.
  Samples velocities;
  Samples normals;  ///< For each render vertex. There may be none.
  Samples bounds;
};

struct MeshPlacement {
  std::string name;
  bool is_mirrored = false;
  bool is_visible = true;
};

/// Returns `name` as an object may have it, and adds that to its siblings' names in `taken`.
std::string object_name(std::string name, std::set<std::string>& taken);

/// Adds `bounds` to the samples of a box.
void add_bounds(const Bounds& bounds, ArchiveWriter& archive, Samples& samples);

/// Returns a transform with the mesh under it, and writes the mesh's faces and UVs to `archive`.
Object mesh_object(const Mesh& mesh, const MeshPlacement& placement, MeshSamples samples,
                   ArchiveWriter& archive);

/// Returns the top object, whose children lie within `bounds`.
Object top_object(std::vector<Object> children, Samples bounds);

}  // namespace clothbake::alembic
