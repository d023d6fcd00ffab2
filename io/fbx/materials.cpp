#include "io/fbx/materials.h"

#include <algorithm>

#include "core/base/names.h"
#include "io/fbx/texture_files.h"
#include "io/files/input_tracker.h"
#include "io/files/patterns.h"
#include "io/gltf/uri.h"

namespace clothbake::fbx {
namespace {

/// Returns the image's path relative to the model's folder, or `written` if it is not found.
Path find_image(std::string written, const Path& model, const AllowedPaths& allowed_paths) {
  std::ranges::replace(written, '\\', '/');
  const Path folder = model.has_parent_path() ? model.parent_path() : ".";
  for (const Path& place : texture_places(written, model)) {
    const std::optional<Path> found = find_in_any_case(folder, place);
    if (found && allowed_paths.allows(folder / *found)) return *found;
    if (!found) InputTracker::note_file(folder / place);
  }
  return written;
}

}  // namespace

Materials::Materials(Import& import, const Path& model, const AllowedPaths& allowed_paths)
    : import_(import), model_(model), allowed_paths_(allowed_paths) {}

std::size_t Materials::add(const Object& material) {
  const auto [entry, is_new] = indices_.try_emplace(&material, indices_.size());
  if (!is_new) return entry->second;
  Json json = import_.materials[&material];
  if (json.is_null()) {  // Assimp reads only the materials of the first model that has a mesh.
    const DVec3 colour =
        glm::clamp(vector_property(material, "DiffuseColor", DVec3(0.8)), 0.0, 1.0);
    json["pbrMetallicRoughness"] = {{"baseColorFactor", {colour.r, colour.g, colour.b, 1}},
                                    {"metallicFactor", 0}};
  }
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
  } else if (const Path path = find_image(file, model_, allowed_paths_);
             path.has_filename() && !path.string().ends_with('.')) {
    image["uri"] = gltf::uri_of_name(path.generic_string());
  }
  return index;
}

}  // namespace clothbake::fbx
