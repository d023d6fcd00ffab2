// Writes the top-level metadata of a glTF output that is built from scratch, not copied.
#pragma once

#include "io/files/json.h"
#include "io/model/character.h"

namespace clothbake::gltf {

/// Completes `json` from `source`: adds the asset, cameras, lights and extras, names its one scene,
/// and declares its extensions.
void write_header(const Character& source, Json& json);

}  // namespace clothbake::gltf
