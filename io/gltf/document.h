// Loads a glTF or GLB into a validated, decompressed `Document`. The code in read/ builds a scene
// from it, and the code in write/ copies from it what a bake leaves unchanged.
#pragma once

#include <tiny_gltf.h>

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "io/files/allowed_paths.h"
#include "io/files/json.h"
#include "io/files/size_limits.h"

namespace clothbake::gltf {

/// A glTF whose every index is in range, and whose accessors lie within their buffers.
struct Document {
  Path path;
  AllowedPaths allowed_paths;  ///< Where the files that its URIs point to may be.
  /// True if the file at `path` is of another format, and was converted.
  bool is_converted = false;
  bool had_meshopt = false;  ///< True if the file used EXT_meshopt_compression.
  /// The embedded images of a converted file, by image index.
  std::map<std::size_t, Bytes> loose_images;
  Json json;              ///< The file's JSON, with compression removed. Outputs copy from it.
  tinygltf::Model model;  ///< The geometry, nodes and animations of `json`, as typed structs.
  std::vector<ByteView> buffers;
  std::vector<ByteView> views;  ///< The bytes of each buffer view.
  std::deque<Bytes> storage;    ///< Owns the bytes that `buffers` and `views` point into.
  /// The document that this one adds to, which owns its earlier buffers. Null for most.
  std::shared_ptr<const Document> base;
  std::vector<std::string> caveats;  ///< Messages on what was left out of `json` as it was read.
};

/// Reads `file`, which is the content of the glTF or GLB at `path`, and the buffers beside it.
std::shared_ptr<const Document> open_document(const Path& path, Bytes file,
                                              std::span<const Path> allowed_folders = {});

/// Validates `document.json`, then loads its buffers, decompresses them and fills in the typed
/// model. `binary_chunk` is a GLB's data, which must outlive the document.
void load_document(std::optional<ByteView> binary_chunk, Document& document);

/// Returns `base` with `json` in place of its own. The buffer views that `json` adds lie in
/// `buffer`.
std::shared_ptr<const Document> extended_document(const std::shared_ptr<const Document>& base,
                                                  Json json, Bytes buffer);

/// Points buffer view `view` at a new buffer that holds `bytes`.
void give_own_buffer(std::size_t view, Bytes bytes, Document& document);

/// Removes an extension from `object`, and returns it; null if there was none.
Json take_extension(Json& object, const char* name);

/// Removes an extension from those that `json` says it uses and requires. Returns whether it was
/// among them.
bool undeclare(const char* extension, Json& json);

/// Returns the document's own path, followed by those of the buffers and images that it points to.
std::vector<Path> files_of(const Document& document);

/// Returns the paths of the buffers and images that `file`, the content at `path`, points to. Only
/// its JSON is read. The list is empty if it is not a glTF.
std::vector<Path> files_named_in(const Path& path, ByteView file);

/// Returns the item at one of tinygltf's signed indices, which must not be the -1 of an absent one.
template <class Items>
auto& at(Items& items, int index) {
  return items[static_cast<std::size_t>(index)];
}

}  // namespace clothbake::gltf
