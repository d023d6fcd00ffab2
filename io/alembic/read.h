// Reads the points and normals of an Alembic file's meshes, for `--verify` and `diff`.
#pragma once

#include "core/compare/playback.h"
#include "io/alembic/archive.h"

namespace clothbake::alembic {

/// The polygon meshes of a file, in its order. They must be in world space, and keep their
/// topology.
class Cache {
 public:
  /// `file` must outlive the cache. A damaged one is an input error.
  explicit Cache(ByteView file);

  [[nodiscard]] std::size_t frames() const { return frames_; }
  [[nodiscard]] std::vector<Vec3> points(std::size_t mesh, std::size_t frame) const;

  /// Returns the values of an indexed `N`, or none.
  [[nodiscard]] std::vector<Vec3> normals(std::size_t mesh, std::size_t frame) const;

  /// The cache must outlive the result.
  [[nodiscard]] Playback play() const;

 private:
  /// A property's header, and the group of its samples or members.
  struct Stored {
    Reference group = 0;
    std::uint32_t flags = 0;
    std::size_t samples = 0;
    std::size_t first_changed = 0;
    std::size_t last_changed = 0;
  };

  struct StoredMesh {
    std::string name;
    Stored points;
    Stored normals;
    std::size_t count = 0;
  };

  void read_object(Reference object, const std::string& name, const std::string& parent,
                   std::size_t depth);

  /// Returns the member of `compound` that is called `name`, or one with no group.
  [[nodiscard]] Stored find_member(Reference compound, std::string_view name) const;
  [[nodiscard]] ByteView sample(const Stored& property, std::size_t frame) const;

  OgawaReader ogawa_;
  std::vector<StoredMesh> meshes_;
  std::size_t frames_ = 0;
  std::size_t objects_ = 0;
};

}  // namespace clothbake::alembic
