// Builds the glTF materials, textures and images of an FBX model, and locates its texture files.
#pragma once

#include "io/fbx/import.h"
#include "io/files/allowed_paths.h"
#include "io/gltf/write/encode_scene.h"

namespace clothbake::fbx {

/// Collects the materials that meshes use, with their textures and images, into a material set.
class Materials {
 public:
  /// Starts an empty set. Images that are not embedded are looked for near `model`. All three
  /// arguments must outlive this object.
  Materials(Import& import, const Path& model, const AllowedPaths& allowed_paths);

  /// Returns the material's index, adding the material if it is new.
  std::size_t add(const Object& material);

  [[nodiscard]] std::string name(std::size_t index) const;

  /// Returns how many UV sets the textures of material `index` need.
  [[nodiscard]] std::size_t uv_sets(std::size_t index) const { return uv_sets_[index]; }

  gltf::MaterialSet& material_set() { return material_set_; }

 private:
  void link_textures(Json& part, std::size_t& uv_sets);
  std::size_t add_texture(const Json& file);

  Import& import_;
  const Path& model_;
  const AllowedPaths& allowed_paths_;
  gltf::MaterialSet material_set_;
  std::map<const Object*, std::size_t> indices_;
  std::map<Json, std::size_t> textures_;
  std::vector<std::size_t> uv_sets_;
};

}  // namespace clothbake::fbx
