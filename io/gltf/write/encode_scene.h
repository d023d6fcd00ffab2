// Converts a scene read from another format, such as FBX, or the garments that are added to one, to
// an in-memory glTF document, so that the writers need to handle only glTF sources.
#pragma once

#include <optional>

#include "core/binding/dressing.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// The materials of a scene that came from another format, in glTF's terms.
struct MaterialSet {
  Json json = Json::object();  ///< The glTF lists "materials", "textures" and "images".
  /// The bytes of the images that have no URI, by image index.
  std::map<std::size_t, Bytes> loose_images;
  /// For each primitive of each mesh, its material's index; unset if it has none.
  std::vector<std::vector<std::optional<std::size_t>>> materials;
};

/// Returns the scene as a glTF document with the same numbering, as if it had been read from
/// `path`. Each mesh must belong to exactly one node.
std::shared_ptr<const Document> encode_scene(const Scene& scene, MaterialSet material_set,
                                             const Path& path, const AllowedPaths& allowed_paths);

/// Returns `base` with the `meshes` that binding has given its `scene`, and with their skins. They
/// were made from meshes of `source`, whose materials they keep. It may be `base` itself.
std::shared_ptr<const Document> with_bound_meshes(const std::shared_ptr<const Document>& base,
                                                  const Scene& scene,
                                                  std::span<const BoundMesh> meshes,
                                                  const Document& source);

}  // namespace clothbake::gltf
