// The base of every glTF writer: builds the JSON, and lays out accessors and buffer views, with or
// without meshopt compression. `Builder` (builder.h) is the subclass that writes to disk.
#pragma once

#include <map>
#include <set>
#include <span>

#include "core/base/vectors.h"
#include "io/files/json.h"
#include "io/platform/bytes.h"

namespace clothbake::gltf {

/// The kind of data in a run of bytes. Runs of the same kind share a buffer view.
struct Pooling {
  /// Bytes per element.
  std::size_t stride = 4;
  bool is_vertex_data = false;
  /// True if the bytes are floats encoded for meshopt's EXPONENTIAL filter.
  bool is_exponential = false;

  // NOLINTNEXTLINE(modernize-use-nullptr, readability-implicit-bool-conversion)
  auto operator<=>(const Pooling&) const = default;
};

/// The JSON of a glTF under construction. A subclass decides where its one buffer is stored.
class Assembler {
 public:
  Assembler() = default;
  Assembler(const Assembler&) = delete;
  Assembler& operator=(const Assembler&) = delete;
  virtual ~Assembler() = default;

  Json& json() { return json_; }

  /// Appends `item` to the top-level `list`, and returns its index.
  std::size_t add(const char* list, Json item);

  /// Turns on EXT_meshopt_compression for the accessor data that is added from now on.
  void compress() { compresses_ = true; }
  [[nodiscard]] bool compresses() const { return compresses_; }

  /// Marks an extension as used and required by the file.
  void require(const char* extension) { required_.insert(extension); }

  /// Appends to the buffer, padded to a multiple of four, and returns where the bytes start.
  virtual std::size_t append(ByteView bytes) = 0;

  /// Adds a buffer view that holds `bytes`, uncompressed, and returns its index.
  std::size_t add_view(ByteView bytes, Json view = Json::object());

  /// Appends `bytes` to the shared buffer view for `kind`, and sets "bufferView" and "byteOffset"
  /// in `holder`, such as an accessor.
  void pool(ByteView bytes, const Pooling& kind, Json& holder);

  /// Adds `accessor` with `bytes` as its data, and returns its index. Without compression, the data
  /// gets a buffer view of its own.
  std::size_t add_accessor(Json accessor, ByteView bytes, Json view = Json::object());

  /// Adds a VEC3 accessor for a vertex attribute, and returns its index.
  std::size_t add_vectors(std::span<const Vec3> vectors, bool with_bounds);

  /// Adds an accessor for a vertex attribute of one to four channels, and returns its index.
  std::size_t add_floats(std::span<const float> values, std::size_t channels);

  /// Adds an accessor for a primitive's indices, which must not be empty, and returns its index.
  std::size_t add_indices(std::span<const Index> indices, bool are_triangles = true);

  /// Writes the views that are still open, and lists the buffers and the extensions that were
  /// required. Nothing may be added afterwards.
  void close();

 protected:
  /// For each top-level list, how many items a subclass has removed from its front. `add` counts
  /// them in the indices that it returns.
  std::map<std::string, std::size_t> taken_;

 private:
  struct Pool {
    std::size_t view = 0;
    Bytes bytes;
  };

  /// Stores `bytes` and returns `view` pointing at them. They are compressed as `packing` says,
  /// unless that is null or would save nothing.
  Json stored(ByteView bytes, Json view, Json packing);
  void write_pool(const Pooling& kind, std::size_t view, ByteView bytes);

  Json json_ = Json::object();
  bool compresses_ = false;
  /// Bytes in the fallback buffer that the compressed views decode to.
  std::size_t decoded_size_ = 0;
  std::map<Pooling, Pool> pools_;
  std::set<std::string> required_;
};

/// Sets "min" and "max" on `accessor`, which glTF requires of positions and position offsets.
void set_bounds(const Bounds& bounds, Json& accessor);

}  // namespace clothbake::gltf
