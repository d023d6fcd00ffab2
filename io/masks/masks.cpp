#include "io/masks/masks.h"

#include "core/base/error.h"
#include "core/draw/uv_image.h"
#include "io/files/extensions.h"
#include "io/files/images.h"
#include "io/files/input.h"
#include "io/gltf/write/add_attribute.h"
#include "io/masks/csv_mask.h"
#include "io/masks/json_mask.h"

namespace clothbake {

MaskFormat mask_format_of(const Path& path) {
  const std::size_t choice = choose_by_extension(path, {".csv", ".json", ".png", ".glb", ".gltf"});
  return std::min(static_cast<MaskFormat>(choice), MaskFormat::kGltf);
}

std::vector<OutputFile> write_mask(const Path& path, const Character& character,
                                   std::span<const MeshValues> meshes, const MaskOptions& options,
                                   Warnings& warnings) {
  const MaskFormat format = mask_format_of(path);
  if (format == MaskFormat::kGltf) {
    return gltf::write_with_attribute(path, character, meshes, options.attribute, warnings);
  }
  OutputFile file(path);
  if (format == MaskFormat::kCsv) write_csv_mask(character.scene, meshes, file);
  if (format == MaskFormat::kJson) write_json_mask(character.scene, meshes, file);
  if (format == MaskFormat::kPng) {
    file.write(
        encode_png(draw_in_uv_space(character.scene, meshes, options.uv, options.size, warnings)));
  }
  return closed(std::move(file));
}

VertexTable read_table_mask(const Path& path) {
  constexpr std::size_t kLargestTable = std::size_t{4} << 30U;
  const std::string text = read_text(path, kLargestTable);
  return has_extension(path, {".json"}) ? parse_json_mask(text, path.string())
                                        : parse_csv_mask(text, path.string());
}

}  // namespace clothbake
