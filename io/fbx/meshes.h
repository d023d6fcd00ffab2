#pragma once

#include "io/fbx/materials.h"

namespace clothbake::fbx {

/// The mesh of `model`, unskinned, with a primitive for each material. Corners that agree in
/// everything become one vertex, and a control point that no triangle uses still gets one. The
/// primitives' materials are noted in the dressing of `materials`.
Mesh build_mesh(const Object& model, const Geometry& geometry, const Corners& corners,
                Materials& materials, Budget& budget);

}  // namespace clothbake::fbx
