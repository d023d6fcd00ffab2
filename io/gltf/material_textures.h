// Visits the references to textures in a glTF material.
#pragma once

#include <functional>

#include "io/files/json.h"

namespace clothbake::gltf {

/// Calls `keeps(keys, reference)` for each reference in `material`, and removes those for which it
/// returns false. `keys` lead from the material to the reference, each with a dot before it.
void filter_texture_references(Json& material,
                               const std::function<bool(const std::string&, Json&)>& keeps);

}  // namespace clothbake::gltf
