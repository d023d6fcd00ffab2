#include "io/gltf/read/images.h"

#include <map>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/numbers.h"
#include "core/maps/painted.h"
#include "io/files/images.h"
#include "io/gltf/document.h"
#include "io/gltf/read/texture_references.h"
#include "io/gltf/uri.h"

namespace clothbake::gltf {
namespace {

class LookReader {
 public:
  LookReader(const Document& document, Warnings& warnings, const ImageDecoder& decode)
      : document_(document), warnings_(warnings), decode_(decode) {}

  Look read(const Json& material) {
    const Json& surface = member(material, "pbrMetallicRoughness");
    const Json& mode = member(material, "alphaMode");
    Look look{.colour = Vec4(1), .has_holes = mode == "MASK" || mode == "BLEND"};
    read_numbers(member(surface, "baseColorFactor"), look.colour);
    look.colour.a = 1;  // Sheer cloth is drawn solid rather than not at all.
    const Json& reference = member(surface, "baseColorTexture");
    if (reference.is_null()) return look;

    const Json& source =
        member(document_.json["textures"][reference["index"].get<std::size_t>()], "source");
    if (!source.is_null()) look.texture = image(source);
    const Json& set = member(reference, "texCoord");
    look.uv_attribute = uv_name(set.is_number_unsigned() ? set.get<std::size_t>() : 0);
    const Json& transform = member(member(reference, "extensions"), "KHR_texture_transform");
    read_numbers(member(transform, "scale"), look.uv_scale);
    read_numbers(member(transform, "offset"), look.uv_offset);
    return look;
  }

 private:
  std::shared_ptr<const Image> image(std::size_t index) {
    const auto [entry, is_new] = images_.try_emplace(index);
    try {
      if (is_new) entry->second = decode_(load_image(document_, index));
    } catch (const PathNotAllowed& error) {
      fail(error.fault(), "{}: images[{}]: {}", document_.path.string(), index, error.what());
    } catch (const Error& error) {
      warnings_.add("{}: images[{}]: {}; the picture does without that texture",
                    document_.path.string(), index, error.what());
    }
    return entry->second;
  }

  const Document& document_;
  Warnings& warnings_;
  const ImageDecoder& decode_;
  std::map<std::size_t, std::shared_ptr<const Image>> images_;
};

}  // namespace

Bytes load_image(const Document& document, std::size_t index) {
  const Json& image = document.json["images"][index];
  if (image.contains("uri")) {
    return load_uri(image["uri"].get_ref<const std::string&>(), document.path, kLargestImage,
                    document.allowed_paths);
  }
  if (document.loose_images.contains(index)) return document.loose_images.at(index);
  if (image.contains("bufferView")) return Bytes(document.views[image["bufferView"]]);
  fail(Fault::kInput, "it names no file and holds no data; save the image, or embed it on export");
}

Looks read_looks(const Document& document, const Scene& scene, Warnings& warnings) {
  return read_looks(document, scene, warnings,
                    [](const Bytes& file) { return std::make_shared<Image>(decode_image(file)); });
}

Looks read_looks(const Document& document, const Scene& scene, Warnings& warnings,
                 const ImageDecoder& decode) {
  LookReader reader(document, warnings, decode);
  Looks looks(scene.meshes.size());
  for (const Index node : scene.mesh_nodes) {
    std::vector<Look>& own = looks[scene.nodes[node].mesh] = {};
    for (const tinygltf::Primitive& primitive :
         at(document.model.meshes, document.model.nodes[node].mesh).primitives) {
      own.push_back(primitive.material < 0
                        ? Look()
                        : reader.read(at(document.json["materials"], primitive.material)));
    }
  }
  return looks;
}

std::size_t find_image(const Document& document, const std::string& name) {
  std::vector<std::string> names;
  std::vector<std::size_t> images;
  const auto offer = [&](const Json& own_name, const Json& image) {
    if (!own_name.is_string() || !image.is_number_unsigned()) return;
    names.push_back(own_name);
    images.push_back(image);
  };
  const Json& all = member(document.json, "images");
  for (std::size_t i = 0; i < all.size(); ++i) offer(member(all[i], "name"), i);
  for (const Json& material : member(document.json, "materials")) {
    const Json& texture = member(member(material, "pbrMetallicRoughness"), "baseColorTexture");
    if (texture.is_null()) continue;
    offer(member(material, "name"),
          member(document.json["textures"][texture["index"].get<std::size_t>()], "source"));
  }
  for (std::size_t i = 0; i < all.size(); ++i) offer(std::to_string(i), i);
  return images[find_names(name, names, "image or textured material").front()];
}

}  // namespace clothbake::gltf
