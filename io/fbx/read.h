#pragma once

#include "io/character.h"

namespace clothbake::fbx {

/// A file that is read for its clips can do without triangles, normals, UVs and materials. Its
/// meshes are then their control points alone.
enum class Surfaces { kRead, kLeftOut };

/// Reads `bytes`, the content of the FBX at `path`, in metres and with Y up. It may have no mesh.
Character read(const Path& path, ByteView bytes, const ReadOptions& options, Warnings& warnings,
               Surfaces surfaces = Surfaces::kRead);

}  // namespace clothbake::fbx
