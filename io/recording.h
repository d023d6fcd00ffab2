#pragma once

#include "core/pack/reel.h"
#include "io/files/output.h"

namespace clothbake {

/// Frames that are spooled to disk as rows, for a second pass over them.
class Recording {
 public:
  /// The spool lies beside `path`, and is gone with the recording.
  Recording(const Path& path, Layout layout) : layout_(std::move(layout)), file_(path) {}

  [[nodiscard]] const Layout& layout() const { return layout_; }

  /// Takes a row, or the next piece of one.
  void append(std::span<const Vec3> vectors) { file_.write(bytes_of(vectors)); }

  /// Fills `vectors` from the frame's row, starting at `first`.
  void read(std::size_t frame, std::size_t first, std::span<Vec3> vectors) {
    file_.read((frame * layout_.width + first) * sizeof(Vec3), vectors.data(),
               vectors.size_bytes());
  }

  /// All the frames of `takes` at once. It lasts until the next call.
  Reel reel(std::span<const Take> takes) {
    mapping_ = file_.map();
    Reel result{layout_.segments, cues_of(takes)};
    for (std::size_t frame = 0; frame < result.cues.size(); ++frame) {
      result.rows.push_back(mapping_.items<Vec3>().subspan(frame * layout_.width, layout_.width));
    }
    return result;
  }

 private:
  Layout layout_;
  OutputFile file_;
  Mapping mapping_;
};

}  // namespace clothbake
