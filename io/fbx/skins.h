// Reads FBX skin deformers into the scene's skins and per-vertex bone weights.
#pragma once

#include "core/base/warnings.h"
#include "io/fbx/hierarchy.h"

namespace clothbake::fbx {

/// Adds the skin weights of `geometry`, if it has any, to the mesh at `node`, which must already
/// have its vertices. Meshes with matching bind matrices share a skin, as they would in a glTF.
/// `geometric` is the model's geometric transform.
void read_skin(File& file, const Hierarchy& hierarchy, const Object& geometry,
               const Matrix& geometric, Index node, Scene& scene, Warnings& warnings);

/// Adds each bone that has no weights to the skin of its parent or child, so that it counts as a
/// bone too.
void add_idle_bones(const Hierarchy& hierarchy, Scene& scene);

}  // namespace clothbake::fbx
