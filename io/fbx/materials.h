#pragma once

#include "io/fbx/import.h"
#include "io/files/confinement.h"
#include "io/gltf/encode_scene.h"

namespace clothbake::fbx {

/// Collects the materials that meshes use, with their textures and images, as glTF has them.
class Materials {
 public:
  /// Images that are not embedded are looked for near `model`.
  Materials(Import& import, const Path& model, const Confinement& confinement);

  /// The material's index; it is added if it is new.
  std::size_t add(const Object& material);

  [[nodiscard]] std::string name(std::size_t index) const;

  /// How many UV sets its textures need.
  [[nodiscard]] std::size_t uv_sets(std::size_t index) const { return uv_sets_[index]; }

  gltf::Dressing& dressing() { return dressing_; }

 private:
  void link_textures(Json& part, std::size_t& uv_sets);
  std::size_t add_texture(const Json& file);

  Import& import_;
  const Path& model_;
  const Confinement& confinement_;
  gltf::Dressing dressing_;
  std::map<const Object*, std::size_t> indices_;
  std::map<Json, std::size_t> textures_;
  std::vector<std::size_t> uv_sets_;
};

}  // namespace clothbake::fbx
