// Keeps baked frames in a temporary file, for sinks that need a second pass to compress, reorder or
// verify them.
#pragma once

#include "core/pack/frame_sequence.h"
#include "io/files/output.h"

namespace clothbake {

/// A temporary file of frames. Each frame is one row of vectors, arranged as a `Layout` says.
class FrameSpool {
 public:
  /// Creates the temporary file beside `path`. It is deleted when the spool is destroyed.
  FrameSpool(const Path& path, Layout layout) : layout_(std::move(layout)), file_(path) {}

  [[nodiscard]] const Layout& layout() const { return layout_; }

  /// Appends a row, or the next part of one.
  void append(std::span<const Vec3> vectors) { file_.write(bytes_of(vectors)); }

  /// Fills `vectors` from the frame's row, starting at its vector `first`.
  void read(std::size_t frame, std::size_t first, std::span<Vec3> vectors) {
    file_.read((frame * layout_.width + first) * sizeof(Vec3), vectors.data(),
               vectors.size_bytes());
  }

  /// Maps the file into memory and returns all frames of `takes` as a frame sequence. Its rows are
  /// valid until the next call, or until the spool is destroyed.
  FrameSequence sequence(std::span<const Take> takes) {
    mapping_ = file_.map();
    FrameSequence result{layout_.segments, frame_refs_of(takes)};
    for (std::size_t frame = 0; frame < result.frame_refs.size(); ++frame) {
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
