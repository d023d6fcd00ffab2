#pragma once

#include <vector>

#include "io/files/output.h"
#include "io/gltf/assembler.h"

namespace clothbake::gltf {

/// A glTF or GLB in the making. Its data goes straight to disk; only its JSON stays in memory.
class Builder : public Assembler {
 public:
  /// The extension of `path` picks the container.
  explicit Builder(const Path& path);

  std::size_t append(ByteView bytes) override;

  /// Returns the files, closed, with the one that refers to the other last.
  std::vector<OutputFile> finish();

 private:
  OutputFile file_;
  OutputFile binary_;  ///< The buffer's own file, or the spool for a GLB's binary chunk.
};

}  // namespace clothbake::gltf
