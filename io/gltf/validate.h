// Checks a glTF's JSON before anything else reads it, so that later code can trust its types and
// indices.
#pragma once

#include "io/files/json.h"

namespace clothbake::gltf {

/// Refuses a glTF of another version than 2, one that requires an unknown extension, and one in
/// which a member that we use is missing, of the wrong type or out of range. Repairs slips that
/// viewers tolerate: a null member is removed, and 1.0 becomes 1 where an integer is needed.
void validate(Json& json);

}  // namespace clothbake::gltf
