#pragma once

#include "io/files/json.h"

namespace clothbake::gltf {

/// Lists in `output` the extensions that it uses and, of those, the ones that it cannot do without.
void declare_extensions(const Json& source, Json& output);

}  // namespace clothbake::gltf
