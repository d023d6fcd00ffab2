#pragma once

#include "core/compare/playback.h"
#include "io/cache/point_sink.h"

namespace clothbake {

/// A bake that has been read again: a glTF, a PC2 or an MDD.
class BakedFile {
 public:
  explicit BakedFile(Path path);
  BakedFile(const BakedFile&) = delete;
  BakedFile& operator=(const BakedFile&) = delete;

  [[nodiscard]] const Path& path() const { return path_; }

  /// None for a glTF, which plays at any rate.
  [[nodiscard]] std::optional<std::size_t> frames() const;

  /// Empty for a point cache.
  [[nodiscard]] std::span<const Clip> clips() const { return scene_.clips; }

  /// Whether its vertices are in an order of their own, for compression.
  [[nodiscard]] bool is_reordered() const { return is_reordered_; }

  /// It lasts as long as the file.
  [[nodiscard]] Playback play(const Clip* clip, double fps) const;

 private:
  Path path_;
  Bytes bytes_;
  std::optional<PointFrames> cache_;
  Scene scene_;
  bool is_reordered_ = false;
};

}  // namespace clothbake
