// Reads a finished bake back from disk and plays its frames, for `clothbake diff`.
#pragma once

#include "core/compare/playback.h"
#include "io/alembic/read.h"
#include "io/cache/point_sink.h"

namespace clothbake {

/// A baked glTF, Alembic, PC2 or MDD file, loaded into memory.
class BakedFile {
 public:
  explicit BakedFile(Path path);
  BakedFile(const BakedFile&) = delete;
  BakedFile& operator=(const BakedFile&) = delete;

  [[nodiscard]] const Path& path() const { return path_; }

  /// Returns the frame count of a cache; nothing for a glTF, which plays at any rate.
  [[nodiscard]] std::optional<std::size_t> frames() const;

  /// Returns a glTF's clips; empty for a point cache.
  [[nodiscard]] std::span<const Clip> clips() const { return scene_.clips; }

  /// Returns whether the vertices were reordered for meshopt compression.
  [[nodiscard]] bool is_reordered() const { return is_reordered_; }

  /// Returns a playback of `clip` at `fps`; a point cache ignores both. This object must outlive
  /// the result.
  [[nodiscard]] Playback play(const Clip* clip, double fps) const;

 private:
  Path path_;
  Bytes bytes_;
  std::optional<PointFrames> cache_;
  std::optional<alembic::Cache> alembic_;
  Scene scene_;
  bool is_reordered_ = false;
};

}  // namespace clothbake
