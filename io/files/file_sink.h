#pragma once

#include <vector>

#include "core/bake/frame_sink.h"
#include "io/files/output.h"

namespace clothbake {

/// A sink that writes files.
class FileSink : public FrameSink {
 public:
  /// Called after the last frame. Returns the files, closed and in the order to publish them in.
  virtual std::vector<OutputFile> finish() = 0;
};

}  // namespace clothbake
