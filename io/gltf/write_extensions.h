#pragma once

#include "io/files/json.h"

namespace clothbake::gltf {

/// Copies the extensions of one object that still mean the same in a bake: those that refer to
/// nothing, or only to materials, lights and metadata.
void copy_portable_extensions(const Json& from, Json& to);

/// Lists in `output` the extensions that it uses and, of those, the ones that it cannot do without.
void declare_extensions(const Json& source, Json& output);

}  // namespace clothbake::gltf
