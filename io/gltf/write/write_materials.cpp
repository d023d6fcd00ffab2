#include "io/gltf/write/write_materials.h"

#include <map>
#include <optional>

#include "core/base/error.h"
#include "io/files/images.h"
#include "io/gltf/read/images.h"

namespace clothbake::gltf {
namespace {

using Renumbering = std::map<std::size_t, std::optional<std::size_t>>;

/// Returns an image's MIME type, or null for a format that glTF cannot hold. The bytes decide,
/// since files are often named for another format than they have.
const char* media_type(ByteView image) {
  const auto has = [&](std::size_t offset, ByteView mark) {
    return image.size() >= offset && image.substr(offset).starts_with(mark);
  };
  if (has(0, "\x89PNG")) return "image/png";
  if (has(0, "\xFF\xD8\xFF")) return "image/jpeg";
  if (has(0, "RIFF") && has(8, "WEBP")) return "image/webp";
  if (has(0, "\xABKTX 20")) return "image/ktx2";
  if (has(4, "ftypavif")) return "image/avif";
  if (has(0, "DDS ")) return "image/vnd-ms.dds";
  return nullptr;
}

/// Copies each texture and image when it is first referred to.
class Copier {
 public:
  Copier(const Document& source, Builder& builder, Warnings& warnings)
      : source_(source), builder_(builder), warnings_(warnings) {}

  /// Renumbers the textures in a material, or in any part of one. By glTF's custom, extensions
  /// too refer to them from members whose names end in "Texture".
  void relink(Json& part) {
    if (!part.is_object()) return;
    for (auto each = part.begin(); each != part.end();) {
      const bool is_reference = each.key().ends_with("Texture") && each->contains("index");
      if (is_reference && !relink_texture((*each)["index"])) {
        each = part.erase(each);
        continue;
      }
      if (each.key() != "extras") relink(*each);
      ++each;
    }
  }

 private:
  bool relink_texture(Json& index) {
    const Json& textures = member(source_.json, "textures");
    if (!index.is_number_unsigned() || index >= textures.size()) return false;
    const auto [entry, is_new] = textures_.try_emplace(index);
    if (is_new) entry->second = copy_texture(textures[entry->first]);
    if (entry->second) index = *entry->second;
    return entry->second.has_value();
  }

  std::optional<std::size_t> copy_texture(Json texture) {
    bool has_image = relink_image(texture);
    Json extensions = member(texture, "extensions");
    texture.erase("extensions");
    for (auto each = extensions.begin(); each != extensions.end(); ++each) {
      if (!relink_image(*each)) continue;
      texture["extensions"][each.key()] = *each;
      has_image = true;
    }
    if (!has_image) return std::nullopt;
    return builder_.add("textures", std::move(texture));
  }

  bool relink_image(Json& holder) {
    if (!holder.contains("source")) return false;
    const auto [entry, is_new] = images_.try_emplace(holder["source"]);
    if (is_new) entry->second = copy_image(entry->first);
    holder.erase("source");
    if (entry->second) holder["source"] = *entry->second;
    return entry->second.has_value();
  }

  std::optional<std::size_t> copy_image(std::size_t index) {
    std::optional<Json> image =
        embedded_image(source_, index, builder_, warnings_, "the output does without that texture");
    if (!image) return std::nullopt;
    return builder_.add("images", std::move(*image));
  }

  const Document& source_;
  Builder& builder_;
  Warnings& warnings_;
  Renumbering textures_;
  Renumbering images_;
};

}  // namespace

std::optional<Json> embedded_image(const Document& source, std::size_t index, Builder& builder,
                                   Warnings& warnings, std::string_view otherwise) {
  Json image = source.json["images"][index];
  Bytes bytes;
  try {
    bytes = load_image(source, index);
    if (media_type(bytes) == nullptr) bytes = convert_to_png(bytes);
    image["mimeType"] = media_type(bytes);
  } catch (const PathNotAllowed& error) {
    fail(error.fault(), "{}: images[{}]: {}", source.path.string(), index, error.what());
  } catch (const Error& error) {
    warnings.add("{}: images[{}]: {}; {}", source.path.string(), index, error.what(), otherwise);
    return std::nullopt;
  }
  image.erase("uri");
  image["bufferView"] = builder.add_view(bytes);
  return image;
}

void write_materials(const Document& source, Builder& builder, Warnings& warnings) {
  Copier copier(source, builder, warnings);
  for (Json material : member(source.json, "materials")) {
    copier.relink(material);
    builder.add("materials", std::move(material));
  }
  for (const Json& sampler : member(source.json, "samplers")) builder.add("samplers", sampler);
}

}  // namespace clothbake::gltf
