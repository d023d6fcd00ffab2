#include "io/fbx/materials.h"

#include <algorithm>

#include "core/base/names.h"
#include "io/gltf/uri.h"
#include "io/model/side_files.h"

namespace clothbake::fbx {

Materials::Materials(Import& import, const Path& model, const AllowedPaths& allowed_paths)
    : import_(import), model_(model), allowed_paths_(allowed_paths) {}

std::size_t Materials::add(const Object& material) {
  const auto [entry, is_new] = indices_.try_emplace(&material, indices_.size());
  if (!is_new) return entry->second;
  Json json = import_.materials[&material];
  link_textures(json, uv_sets_.emplace_back(0));
  json["name"] = material.name.empty() ? fmt::format("material_{}", entry->second) : material.name;
  material_set_.json["materials"].push_back(std::move(json));
  return entry->second;
}

std::string Materials::name(std::size_t index) const {
  return material_set_.json["materials"][index]["name"];
}

void Materials::link_textures(Json& part, std::size_t& uv_sets) {
  if (!part.is_object()) return;
  for (Json& each : part) link_textures(each, uv_sets);
  if (!part.contains("file")) return;
  part["index"] = add_texture(part["file"]);
  part.erase("file");
  uv_sets = std::max(uv_sets, part.value("texCoord", std::size_t{0}) + 1);
}

std::size_t Materials::add_texture(const Json& file) {
  const auto [entry, is_new] = textures_.try_emplace(file, textures_.size());
  const std::size_t index = entry->second;
  if (!is_new) return index;
  material_set_.json["textures"][index]["source"] = index;
  Json& image = material_set_.json["images"][index] = Json::object();
  if (!file.is_string()) {
    material_set_.loose_images[index] = std::move(import_.embedded_images.at(file));
  } else if (const Path path = find_side_file(file, model_, allowed_paths_);
             path.has_filename() && !path.string().ends_with('.')) {
    image["uri"] = gltf::uri_of_name(path.generic_string());
  }
  return index;
}

}  // namespace clothbake::fbx
