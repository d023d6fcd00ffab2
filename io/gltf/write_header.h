#pragma once

#include "io/character.h"
#include "io/files/json.h"

namespace clothbake::gltf {

/// Finishes a glTF that was written anew from `source`: adds its asset, cameras, lights and extras,
/// names its one scene, and declares its extensions.
void write_header(const Character& source, Json& json);

}  // namespace clothbake::gltf
