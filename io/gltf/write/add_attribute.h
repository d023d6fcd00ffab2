// Writes a copy of a character with a per-vertex map added as an attribute, for `clothbake mask`.
#pragma once

#include <span>
#include <string>

#include "core/maps/map_spec.h"
#include "io/files/output.h"
#include "io/model/character.h"

namespace clothbake::gltf {

/// Refuses a name that glTF does not allow for a map: one that is neither `_NAME` nor `COLOR_n`.
void check_attribute_name(const std::string& name);

/// Writes the character's own document to `path`, with the values of `meshes` as the attribute
/// `name`. Otherwise only the storage changes: the buffers are merged, and image paths are made
/// relative to `path`. Returns the files, closed but not yet published.
std::vector<OutputFile> write_with_attribute(const Path& path, const Character& character,
                                             std::span<const MeshValues> meshes,
                                             const std::string& name, Warnings& warnings);

}  // namespace clothbake::gltf
