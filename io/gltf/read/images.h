// Loads a glTF document's images, and the base colours and textures that previews are drawn with.
#pragma once

#include <functional>

#include "core/base/warnings.h"
#include "core/draw/look.h"
#include "io/model/character.h"

namespace clothbake::gltf {

/// Returns the encoded bytes of the document's image at `index`, whether embedded or in a file.
Bytes load_image(const Document& document, std::size_t index);

/// Returns the base colour and texture of each primitive of the scene's meshes. An image that
/// cannot be read gives a warning; one outside the allowed paths is an error.
Looks read_looks(const Document& document, const Scene& scene, Warnings& warnings);

/// Does the same, and has `decode` make each texture from the bytes of its image.
using ImageDecoder = std::function<std::shared_ptr<const Image>(const Bytes&)>;
Looks read_looks(const Document& document, const Scene& scene, Warnings& warnings,
                 const ImageDecoder& decode);

/// Returns the index of the image that has this name or number, or that is the base colour of the
/// material with this name. If there is none, it throws a usage error.
std::size_t find_image(const Document& document, const std::string& name);

}  // namespace clothbake::gltf
