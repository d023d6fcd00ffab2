// Carries glTF extensions over from the input to an output, and declares those that it uses.
#pragma once

#include "io/files/json.h"

namespace clothbake::gltf {

/// Copies the extensions of one object that still mean the same in a bake: those that refer to
/// nothing, or only to materials, lights and metadata.
void copy_portable_extensions(const Json& from, Json& to);

/// Sets "extensionsUsed" in `output` to the extensions that it uses, and "extensionsRequired" to
/// those of them that `source` requires.
void declare_extensions(const Json& source, Json& output);

}  // namespace clothbake::gltf
