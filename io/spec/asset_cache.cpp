#include "io/spec/asset_cache.h"

#include <map>
#include <set>

#include "core/autosetup/loose_parts.h"
#include "core/base/error.h"
#include "io/files/images.h"
#include "io/files/input.h"
#include "io/formats/reader_registry.h"
#include "io/gltf/read/images.h"
#include "io/masks/masks.h"

namespace clothbake {

struct AssetCache::Store {
  std::map<Path, Scene> models;
  std::map<Path, Image> images;
  std::map<Path, VertexTable> tables;
  std::vector<Path> files;
  std::vector<Path> named;
  ReadOptions options;
  std::shared_ptr<const gltf::Document> character;
  std::map<std::string, Image> character_images;
  std::array<LooseSource, 2> loose{loose_source(), loose_source(&LooseParts::hair)};
  std::optional<std::set<Path>> only;
};

namespace {

template <class Store, class Content, class Read>
Linked<Content> link_to(const Path& path, const std::shared_ptr<Store>& store,
                        std::map<Path, Content> Store::*cache, Read read) {
  if (!store->only) {
    store->named.push_back(path);
  } else if (!store->only->contains(path)) {
    fail(Fault::kUsage, "{} is not among the spec's files; name it in the spec's own text first",
         path.string());
  }
  return {path.string(), [=]() -> const Content& {
            std::map<Path, Content>& contents = *store.*cache;
            if (!contents.contains(path)) {
              contents.emplace(path, read(*store));
              store->files.push_back(path);
            }
            return contents.at(path);
          }};
}

}  // namespace

AssetCache::AssetCache() : store_(std::make_shared<Store>()) {}

Linked<Scene> AssetCache::model(const Path& path) const {
  return link_to(path, store_, &Store::models, [path](Store& store) {
    Warnings about_clips;  // Only its meshes and bones are used.
    Character character = read_character(path, about_clips, store.options);
    store.files.insert(store.files.end(), character.files.begin(), character.files.end());
    return std::move(character.scene);
  });
}

Linked<Image> AssetCache::image(const Path& path) const {
  return link_to(path, store_, &Store::images, [path](Store&) {
    const Bytes file = read_file(path, kLargestImage);
    return within(path.string(), [&] { return decode_image(file); });
  });
}

Linked<VertexTable> AssetCache::table(const Path& path) const {
  return link_to(path, store_, &Store::tables, [path](Store&) { return read_table_mask(path); });
}

LooseSource AssetCache::loose(bool is_hair) const { return store_->loose[is_hair ? 1 : 0]; }

void AssetCache::replace_model(const Path& path, Scene scene) {
  store_->models[path] = std::move(scene);
}

void AssetCache::restrict_to(std::span<const Path> files) {
  store_->only.emplace(files.begin(), files.end());
  store_->only->insert(store_->named.begin(), store_->named.end());
}

void AssetCache::allow(std::vector<Path> folders) {
  store_->options.allowed_folders = std::move(folders);
}

std::vector<Path> AssetCache::named_files() const { return store_->named; }

std::vector<Path> AssetCache::files() const { return store_->files; }

Linked<Image> AssetCache::character_image(const std::string& name) const {
  return {name, [name, store = store_]() -> const Image& {
            if (!store->character) fail(Fault::kUsage, "there is no character to take it from");
            if (!store->character_images.contains(name)) {
              const gltf::Document& document = *store->character;
              store->character_images[name] =
                  decode_image(gltf::load_image(document, gltf::find_image(document, name)));
            }
            return store->character_images[name];
          }};
}

void AssetCache::set_character(const Character& character) {
  store_->character = character.document;
}

}  // namespace clothbake
