#pragma once

#include "core/base/warnings.h"
#include "core/draw/look.h"
#include "io/character.h"

namespace clothbake::gltf {

/// The bytes of the document's image at `index`.
Bytes load_image(const Document& document, std::size_t index);

/// The base colours and textures of the scene's meshes. An image that cannot be read is a warning.
Looks read_looks(const Document& document, const Scene& scene, Warnings& warnings);

}  // namespace clothbake::gltf
