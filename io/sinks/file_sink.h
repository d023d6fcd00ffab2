// The interface that every output format implements. io/formats/writer_registry.h lists the
// formats.
#pragma once

#include <vector>

#include "core/frames/frame_sink.h"
#include "io/files/output.h"

namespace clothbake {

/// A frame sink that writes the frames it receives to one or more files.
class FileSink : public FrameSink {
 public:
  /// Completes the output after the last frame. Returns the files, closed and in the order in which
  /// to publish them.
  virtual std::vector<OutputFile> finish() = 0;
};

}  // namespace clothbake
