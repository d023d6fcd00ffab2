#include "io/gltf/write/write_materials.h"

#include <functional>
#include <map>
#include <optional>

#include "core/base/error.h"
#include "io/files/images.h"
#include "io/gltf/material_textures.h"
#include "io/gltf/read/images.h"
#include "io/gltf/uri.h"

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
  /// Returns the JSON in the output of the source's image at an index, or none to do without it.
  using CopyImage = std::function<std::optional<Json>(std::size_t)>;

  Copier(const Document& source, Assembler& builder, CopyImage copy_image)
      : source_(source),
        builder_(builder),
        copy_image_(std::move(copy_image)),
        first_sampler_(member(builder.json(), "samplers").size()) {}

  void copy_all() {
    for (Json material : member(source_.json, "materials")) {
      filter_texture_references(material, [&](const std::string&, Json& reference) {
        return relink_texture(reference["index"]);
      });
      builder_.add("materials", std::move(material));
    }
    for (const Json& sampler : member(source_.json, "samplers")) builder_.add("samplers", sampler);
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
    if (texture.contains("sampler")) {
      texture["sampler"] = first_sampler_ + texture["sampler"].get<std::size_t>();
    }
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
    std::optional<Json> image = copy_image_(index);
    if (!image) return std::nullopt;
    return builder_.add("images", std::move(*image));
  }

  const Document& source_;
  Assembler& builder_;
  CopyImage copy_image_;
  std::size_t first_sampler_;
  Renumbering textures_;
  Renumbering images_;
};

std::optional<Json> embed_image(const Document& source, std::size_t index, Assembler& builder,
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

}  // namespace

std::optional<Json> embedded_image(const Document& source, std::size_t index, Builder& builder,
                                   Warnings& warnings, std::string_view otherwise) {
  return embed_image(source, index, builder, warnings, otherwise);
}

void write_materials(const Document& source, Builder& builder, Warnings& warnings) {
  Copier(source, builder, [&](std::size_t index) {
    return embed_image(source, index, builder, warnings, "the output does without that texture");
  }).copy_all();
}

void append_materials(const Document& source, const Path& path, Assembler& out) {
  Copier(source, out, [&](std::size_t index) {
    Warnings unheard;
    std::optional<Json> image = embed_image(source, index, out, unheard, "");
    const Json& uri = member(source.json["images"][index], "uri");
    if (image || !uri.is_string()) return image;
    return std::optional(Json{{"uri", moved_uri(uri, source.path, path)}});
  }).copy_all();
}

}  // namespace clothbake::gltf
