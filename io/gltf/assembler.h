#pragma once

#include <map>
#include <set>
#include <span>

#include "core/base/vectors.h"
#include "io/files/bytes.h"
#include "io/files/json.h"

namespace clothbake::gltf {

/// What a run of bytes holds. Runs of one kind share a view.
struct Pooling {
  std::size_t stride = 4;
  bool is_vertex_data = false;
  bool is_exponential = false;  ///< Whether it is in that form of meshopt's, and stands for floats.

  // NOLINTNEXTLINE(modernize-use-nullptr, readability-implicit-bool-conversion)
  auto operator<=>(const Pooling&) const = default;
};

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

  /// From now on, accessors' data is written with EXT_meshopt_compression.
  void compress() { compresses_ = true; }
  [[nodiscard]] bool compresses() const { return compresses_; }

  /// Notes an extension that the file cannot do without.
  void require(const char* extension) { required_.insert(extension); }

  /// Appends to the buffer, padded to a multiple of four, and returns where the bytes start.
  virtual std::size_t append(ByteView bytes) = 0;

  /// Like the functions below, returns the index of what it adds.
  std::size_t add_view(ByteView bytes, Json view = Json::object());

  /// Puts `bytes` in a view that it shares, and tells `holder`, such as an accessor, where.
  void pool(ByteView bytes, const Pooling& kind, Json& holder);

  /// Adds `accessor`, with its data. Uncompressed, that has a view of its own.
  std::size_t add_accessor(Json accessor, ByteView bytes, Json view = Json::object());

  /// Adds an accessor for a vertex attribute.
  std::size_t add_vectors(std::span<const Vec3> vectors, bool with_bounds);

  /// Adds an accessor for a vertex attribute of one to four channels.
  std::size_t add_floats(std::span<const float> values, std::size_t channels);

  /// Adds an accessor for a primitive's indices, of which there must be some.
  std::size_t add_indices(std::span<const Index> indices, bool are_triangles = true);

  /// Writes the views that are still open, and lists the buffers and the extensions that were
  /// required. Nothing may be added afterwards.
  void close();

 protected:
  /// For each list, how many items a subclass has taken from its front.
  std::map<std::string, std::size_t> taken_;

 private:
  struct Pool {
    std::size_t view = 0;
    Bytes bytes;
  };

  /// `view` with `bytes` as its data; compressed as `packing` says, unless that is null or no gain.
  Json stored(ByteView bytes, Json view, Json packing);
  void write_pool(const Pooling& kind, std::size_t view, ByteView bytes);

  Json json_ = Json::object();
  bool compresses_ = false;
  std::size_t decoded_size_ = 0;  ///< Of the buffer that compressed views stand for.
  std::map<Pooling, Pool> pools_;
  std::set<std::string> required_;
};

/// Gives `accessor` the bounds that positions and their offsets must state.
void set_bounds(const Bounds& bounds, Json& accessor);

}  // namespace clothbake::gltf
