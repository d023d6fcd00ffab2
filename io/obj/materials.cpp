#include "io/obj/materials.h"

#include <absl/strings/str_split.h>
#include <tiny_obj_loader.h>

#include <set>
#include <sstream>

#include "core/base/names.h"
#include "io/files/input.h"
#include "io/files/text_lines.h"
#include "io/gltf/uri.h"
#include "io/model/side_files.h"
#include "io/platform/text_encoding.h"

namespace clothbake::obj {
namespace {

constexpr std::size_t kLargestLibrary = std::size_t{64} << 20U;  ///< Bytes.

/// An `mtllib` statement names one file that may have spaces in its name, or several files.
std::vector<std::string> library_names(const std::string& statement, const Path& model) {
  if (!side_file_candidates(statement, model).empty() ||
      !matches("*.mtl *", lower_case(statement))) {
    return {statement};
  }
  return absl::StrSplit(statement, ' ', absl::SkipEmpty());
}

std::vector<tinyobj::material_t> load_library(const Path& path) {
  std::istringstream text(read_text(path, kLargestLibrary));
  std::map<std::string, int> numbers;
  std::vector<tinyobj::material_t> materials;
  std::string remarks;
  tinyobj::LoadMtl(&numbers, &materials, &text, &remarks, &remarks);
  return materials;
}

float as_share(float value) { return std::isnan(value) ? 0.0F : std::clamp(value, 0.0F, 1.0F); }

class MaterialConverter {
 public:
  MaterialConverter(const Path& model, const AllowedPaths& allowed_paths, Json& lists)
      : model_(model), allowed_paths_(allowed_paths), lists_(lists) {}

  /// `folder` is that of the material's library, relative to the model's.
  Json convert(const tinyobj::material_t& source, const Path& folder) {
    const auto texture = [&](const std::string& name) { return add_texture(name, folder); };
    // Exporters disagree on which way transparency runs, and nobody means an invisible garment.
    const float opacity = as_share(source.dissolve) > 0 ? as_share(source.dissolve) : 1;
    Json json;
    Json& surface = json["pbrMetallicRoughness"];
    surface["metallicFactor"] = as_share(source.metallic);
    surface["roughnessFactor"] = source.roughness > 0 ? as_share(source.roughness) : 0.8F;
    // A texture takes the place of a colour, where glTF would multiply the two.
    const bool is_textured = !source.diffuse_texname.empty();
    for (const float part : source.diffuse) {
      surface["baseColorFactor"].push_back(is_textured ? 1 : as_share(part));
    }
    surface["baseColorFactor"].push_back(opacity);
    if (is_textured) surface["baseColorTexture"] = texture(source.diffuse_texname);
    if (is_textured && !source.alpha_texname.empty()) json["alphaMode"] = "MASK";
    if (opacity < 1) json["alphaMode"] = "BLEND";
    if (!source.normal_texname.empty()) json["normalTexture"] = texture(source.normal_texname);
    return json;
  }

 private:
  Json add_texture(const std::string& name, const Path& folder) {
    const Path path = find_side_file((folder / name).string(), model_, allowed_paths_);
    const auto [entry, is_new] = textures_.try_emplace(path, textures_.size());
    if (is_new) {
      lists_["textures"].push_back({{"source", entry->second}});
      lists_["images"].push_back({{"uri", gltf::uri_of_name(path.generic_string())}});
    }
    return {{"index", entry->second}};
  }

  const Path& model_;
  const AllowedPaths& allowed_paths_;
  Json& lists_;
  std::map<Path, std::size_t> textures_;
};

}  // namespace

gltf::MaterialSet read_materials(const File& file, const Path& model,
                                 const AllowedPaths& allowed_paths, std::vector<Path>& files,
                                 Warnings& warnings) {
  std::map<std::string, std::pair<tinyobj::material_t, Path>> described;
  for (const std::string& statement : std::set(file.libraries.begin(), file.libraries.end())) {
    for (const std::string& name : library_names(statement, model)) {
      const Path relative = find_side_file(name, model, allowed_paths);
      const Path path = model.parent_path() / relative;
      std::error_code error;
      if (!is_regular_file(path, error)) {
        warnings.note("{}: its library {} is missing, so its materials are plain grey",
                      model.string(), in_quotes(name));
        continue;
      }
      allowed_paths.require(path);
      files.push_back(path);
      for (const tinyobj::material_t& each : load_library(path)) {
        described.try_emplace(std::string(trimmed(each.name)), each, relative.parent_path());
      }
    }
  }
  gltf::MaterialSet set;
  MaterialConverter converter(model, allowed_paths, set.json);
  for (const std::string& name : file.materials) {
    const auto found = described.find(name);
    Json json = found != described.end()
                    ? converter.convert(found->second.first, found->second.second)
                    : Json{{"pbrMetallicRoughness",
                            {{"baseColorFactor", {0.8, 0.8, 0.8, 1}}, {"metallicFactor", 0}}}};
    json.update({{"name", name}, {"doubleSided", true}});
    set.json["materials"].push_back(std::move(json));
  }
  return set;
}

std::vector<Path> files_named_in(const Path& model, ByteView text) {
  std::vector<Path> libraries;
  for (TextLines lines(without_byte_order_mark(text)); lines.next();) {
    if (lines.words()[0] != "mtllib") continue;
    for (const std::string& name : library_names(lines.name_from(1), model)) {
      std::ranges::move(side_file_candidates(name, model), std::back_inserter(libraries));
    }
  }
  std::vector<Path> files = libraries;
  for (const Path& library : std::set(libraries.begin(), libraries.end())) {
    for (const tinyobj::material_t& each : load_library(library)) {
      for (const std::string& image : {each.diffuse_texname, each.normal_texname}) {
        if (!image.empty()) {
          std::ranges::move(side_file_candidates(image, library), std::back_inserter(files));
        }
      }
    }
  }
  return files;
}

}  // namespace clothbake::obj
