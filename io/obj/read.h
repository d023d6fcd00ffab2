// Reads a Wavefront OBJ as a scene with a rigid mesh node for each of its objects.
#pragma once

#include "io/model/character.h"

namespace clothbake::obj {

/// Reads `text`, the content of the OBJ at `path`, and its materials. The control points of each
/// mesh are its vertices in the file's order, and in the file's units.
Character read(const Path& path, ByteView text, const ReadOptions& options, Warnings& warnings);

}  // namespace clothbake::obj
