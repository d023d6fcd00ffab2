// The entry point of the FBX reader: turns a binary or ASCII FBX file into a `Character`.
#pragma once

#include "io/model/character.h"

namespace clothbake::fbx {

/// Whether to read triangles, normals, UVs and materials. A file that is read only for its clips
/// can leave them out; its meshes then have only their control points.
enum class Surfaces { kRead, kLeftOut };

/// Reads `bytes`, the content of the FBX at `path`, in metres and with Y up. The result may have no
/// mesh.
Character read(const Path& path, ByteView bytes, const ReadOptions& options, Warnings& warnings,
               Surfaces surfaces = Surfaces::kRead);

}  // namespace clothbake::fbx
