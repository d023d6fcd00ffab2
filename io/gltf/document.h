#pragma once

#include <tiny_gltf.h>

#include <deque>
#include <memory>
#include <vector>

#include "io/files/bytes.h"
#include "io/files/json.h"

namespace clothbake::gltf {

constexpr std::size_t kLargestFile = std::size_t{8} << 30U;  ///< Bytes, of a model or a buffer.

/// A glTF whose every index is in range, and whose accessors lie within their buffers.
struct Document {
  Path path;
  Json json;              ///< As in the file, for what is passed on to an output.
  tinygltf::Model model;  ///< The geometry, nodes and animations of `json`, typed.
  std::vector<ByteView> buffers;
  std::vector<ByteView> views;  ///< The bytes of each buffer view.
  std::deque<Bytes> storage;    ///< What those point into.
};

/// Reads `file`, which is the content of the glTF or GLB at `path`, and the buffers beside it.
std::shared_ptr<const Document> open_document(const Path& path, Bytes file);

/// The document's own file, and all those that it points to.
std::vector<Path> files_of(const Document& document);

/// The item at one of tinygltf's indices, which must not be the -1 of an absent one.
template <class Items>
auto& at(Items& items, int index) {
  return items[static_cast<std::size_t>(index)];
}

}  // namespace clothbake::gltf
