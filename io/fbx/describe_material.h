#pragma once

#include "io/files/json.h"

struct aiMaterial;
struct aiScene;

namespace clothbake::fbx {

/// The nearest glTF material, without a name. In place of an index, a reference to a texture has
/// "file": a path as the FBX gives it, or the number of an embedded image.
Json describe_material(const aiMaterial& material, const aiScene& scene);

}  // namespace clothbake::fbx
