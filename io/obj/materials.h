// Reads the .mtl libraries of an OBJ, and converts their materials to glTF's.
#pragma once

#include "core/base/warnings.h"
#include "io/gltf/write/encode_scene.h"
#include "io/obj/parse.h"

namespace clothbake::obj {

/// Returns a glTF material for each that the OBJ at `model` uses, in order. One that no library
/// describes is plain grey. Adds the libraries that it reads to `files`.
gltf::MaterialSet read_materials(const File& file, const Path& model,
                                 const AllowedPaths& allowed_paths, std::vector<Path>& files,
                                 Warnings& warnings);

/// Returns the libraries and the images that the OBJ at `model`, whose content is `text`, could
/// point to.
std::vector<Path> files_named_in(const Path& model, ByteView text);

}  // namespace clothbake::obj
