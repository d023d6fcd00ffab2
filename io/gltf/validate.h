#pragma once

#include "io/files/json.h"

namespace clothbake::gltf {

/// Refuses a glTF of another version, one that requires an unknown extension, and one in which a
/// member that we use is missing, of the wrong type or out of range. Slips that players forgive
/// are mended: a null stands for an absent member, and 1.0 for 1.
void validate(Json& json);

}  // namespace clothbake::gltf
