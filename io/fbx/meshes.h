// Builds a scene mesh from an FBX geometry and its per-corner data.
#pragma once

#include "io/fbx/materials.h"

namespace clothbake::fbx {

/// Returns the mesh of `model`, unskinned, with a primitive for each material. Corners with the
/// same control point and attributes become one vertex, and a control point that no triangle uses
/// still gets one. Appends the primitives' material indices to the material set of `materials`.
Mesh build_mesh(const Object& model, const Geometry& geometry, const Corners& corners,
                Materials& materials, Budget& budget);

}  // namespace clothbake::fbx
