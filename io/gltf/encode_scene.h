#pragma once

#include <optional>

#include "core/scene/scene.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// How a scene that came from another format looks.
struct Dressing {
  Json json = Json::object();                 ///< The lists of materials, textures and images.
  std::map<std::size_t, Bytes> loose_images;  ///< The bytes of the images that have no URI.
  /// For each primitive of each mesh, its material.
  std::vector<std::vector<std::optional<std::size_t>>> materials;
};

/// The scene as a glTF document with the same numbering, as if it had been read from `path`. Each
/// mesh must have a node to itself.
std::shared_ptr<const Document> encode_scene(const Scene& scene, Dressing dressing,
                                             const Path& path, const Confinement& confinement);

}  // namespace clothbake::gltf
