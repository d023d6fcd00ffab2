// Cuts an FBX mesh's polygons into triangles, and reads its layer elements: the normals, tangents,
// UVs and colours at each corner.
#pragma once

#include "io/fbx/import.h"

namespace clothbake::fbx {

/// A layer element that cannot be matched to the corners is left out. A missing or damaged value in
/// one is 0.
Corners read_corners(const Object& object, const Geometry& geometry, Budget& budget);

/// Returns the names of the geometry's UV sets, in order.
std::vector<ByteView> uv_set_names(const Object& object);

}  // namespace clothbake::fbx
