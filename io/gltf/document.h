#pragma once

#include <tiny_gltf.h>

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "io/files/confinement.h"
#include "io/files/json.h"
#include "io/limits.h"

namespace clothbake::gltf {

/// A glTF whose every index is in range, and whose accessors lie within their buffers.
struct Document {
  Path path;
  Confinement confinement;                    ///< Of the files that its URIs lead to.
  bool is_converted = false;                  ///< Whether the file at `path` is of another format.
  bool had_meshopt = false;                   ///< Whether it was compressed with that.
  std::map<std::size_t, Bytes> loose_images;  ///< If so, the bytes of the images that it embeds.
  Json json;              ///< As in the file but uncompressed, for what is passed on to an output.
  tinygltf::Model model;  ///< The geometry, nodes and animations of `json`, typed.
  std::vector<ByteView> buffers;
  std::vector<ByteView> views;  ///< The bytes of each buffer view.
  std::deque<Bytes> storage;    ///< What those point into.
};

/// Reads `file`, which is the content of the glTF or GLB at `path`, and the buffers beside it.
std::shared_ptr<const Document> open_document(const Path& path, Bytes file,
                                              std::span<const Path> allowed_folders = {});

/// Checks the document's JSON, and fills in all that follows from it and from `binary_chunk`.
void load_document(std::optional<ByteView> binary_chunk, Document& document);

/// Moves the view to a new buffer that holds `bytes`.
void give_own_buffer(std::size_t view, Bytes bytes, Document& document);

/// Removes an extension from `object`, and returns it; null if there was none.
Json take_extension(Json& object, const char* name);

/// The document's own file, and all those that it points to.
std::vector<Path> files_of(const Document& document);

/// The buffers and images that `file`, the content at `path`, points to. Only its JSON is read. The
/// list is empty if it is no glTF.
std::vector<Path> files_named_in(const Path& path, ByteView file);

/// The item at one of tinygltf's indices, which must not be the -1 of an absent one.
template <class Items>
auto& at(Items& items, int index) {
  return items[static_cast<std::size_t>(index)];
}

}  // namespace clothbake::gltf
