// Converts a material that Assimp read from an FBX file to glTF's material JSON.
#pragma once

#include "io/files/json.h"

struct aiMaterial;
struct aiScene;

namespace clothbake::fbx {

/// Returns the closest glTF material, without a name. A texture reference has "file" in place of an
/// index: a path as the FBX gives it, or the number of an embedded image.
Json describe_material(const aiMaterial& material, const aiScene& scene);

}  // namespace clothbake::fbx
