#pragma once

#include "core/base/warnings.h"
#include "io/fbx/hierarchy.h"

namespace clothbake::fbx {

/// Gives the mesh at `node`, which has its vertices, the skin weights of `geometry`, if it has any.
/// Meshes that are bound alike share a skin, as they would in a glTF. `geometric` is the model's
/// geometric transform.
void read_skin(File& file, const Hierarchy& hierarchy, const Object& geometry,
               const Matrix& geometric, Index node, Scene& scene, Warnings& warnings);

/// Adds the bones that carry no weight to the skin of their neighbours, so that they count as
/// bones.
void add_idle_bones(const Hierarchy& hierarchy, Scene& scene);

}  // namespace clothbake::fbx
