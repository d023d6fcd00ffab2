#pragma once

#include <span>
#include <vector>

#include "core/base/vectors.h"
#include "io/files/json.h"
#include "io/files/output.h"

namespace clothbake::gltf {

/// A glTF or GLB in the making. Its data goes straight to disk; only its JSON stays in memory.
class Builder {
 public:
  /// The extension of `path` picks the container.
  explicit Builder(const Path& path);

  Json& json() { return json_; }

  /// Appends `item` to the top-level `list`, and returns its index.
  std::size_t add(const char* list, Json item);

  /// Appends to the buffer, and returns where the bytes start.
  std::size_t append(ByteView bytes);

  /// Like the two functions below, returns the index of what it adds.
  std::size_t add_view(ByteView bytes, Json view = Json::object());

  /// Adds `accessor`, with a view of its own for `bytes`.
  std::size_t add_accessor(Json accessor, ByteView bytes, Json view = Json::object());

  /// Adds an accessor for a vertex attribute. Successive calls share a view.
  std::size_t add_vectors(std::span<const Vec3> vectors, bool with_bounds);

  /// Returns the files, closed, with the one that refers to the other last.
  std::vector<OutputFile> finish();

 private:
  OutputFile file_;
  OutputFile binary_;  ///< The buffer's own file, or the spool for a GLB's binary chunk.
  Json json_ = Json::object();
  bool last_view_is_shared_ = false;
};

}  // namespace clothbake::gltf
