#pragma once

#include <span>
#include <string>

#include "core/maps/map_spec.h"
#include "io/character.h"
#include "io/files/output.h"

namespace clothbake::gltf {

/// Refuses a name that glTF does not allow for a map: one that is neither `_NAME` nor `COLOR_n`.
void check_attribute_name(const std::string& name);

/// Writes the character's own file again, with `meshes` as the attribute `name`. Only where its
/// data is kept changes: the buffers become one, and image paths lead from the new place.
std::vector<OutputFile> write_with_attribute(const Path& path, const Character& character,
                                             std::span<const MeshValues> meshes,
                                             const std::string& name, Warnings& warnings);

}  // namespace clothbake::gltf
