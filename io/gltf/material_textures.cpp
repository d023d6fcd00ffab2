#include "io/gltf/material_textures.h"

namespace clothbake::gltf {

// By glTF's custom, extensions too refer to textures from members whose names end in "Texture".
void filter_texture_references(Json& material,
                               const std::function<bool(const std::string&, Json&)>& keeps) {
  if (!material.is_object()) return;
  for (auto each = material.begin(); each != material.end();) {
    const std::string key = "." + each.key();
    const bool is_reference = key.ends_with("Texture") && each->contains("index");
    if (is_reference && !keeps(key, *each)) {
      each = material.erase(each);
      continue;
    }
    if (key != ".extras") {
      filter_texture_references(*each, [&](const std::string& keys, Json& reference) {
        return keeps(key + keys, reference);
      });
    }
    ++each;
  }
}

}  // namespace clothbake::gltf
