#pragma once

#include <span>

#include "core/base/vectors.h"
#include "io/files/bytes.h"
#include "io/files/json.h"

namespace clothbake::gltf {

/// The JSON of a glTF in the making. Where its one buffer goes is left to a subclass.
class Assembler {
 public:
  Assembler() = default;
  Assembler(const Assembler&) = delete;
  Assembler& operator=(const Assembler&) = delete;
  virtual ~Assembler() = default;

  Json& json() { return json_; }

  /// Appends `item` to the top-level `list`, and returns its index.
  std::size_t add(const char* list, Json item);

  /// Appends to the buffer, padded to a multiple of four, and returns where the bytes start.
  virtual std::size_t append(ByteView bytes) = 0;

  /// Like the functions below, returns the index of what it adds.
  std::size_t add_view(ByteView bytes, Json view = Json::object());

  /// Adds `accessor`, with a view of its own for `bytes`.
  std::size_t add_accessor(Json accessor, ByteView bytes, Json view = Json::object());

  /// Adds an accessor for a vertex attribute. Successive calls share a view.
  std::size_t add_vectors(std::span<const Vec3> vectors, bool with_bounds);

  /// Adds an accessor for a vertex attribute of one to four channels.
  std::size_t add_floats(std::span<const float> values, std::size_t channels);

  /// Adds an accessor for a primitive's indices, of which there must be some.
  std::size_t add_indices(std::span<const Index> indices);

 private:
  Json json_ = Json::object();
  bool last_view_is_shared_ = false;
};

}  // namespace clothbake::gltf
