#pragma once

#include <vector>

#include "io/files/output.h"
#include "io/gltf/assembler.h"

namespace clothbake::gltf {

/// A glTF or GLB in the making. Its data goes straight to disk.
class Builder : public Assembler {
 public:
  /// The extension of `path` picks the container.
  explicit Builder(const Path& path);

  [[nodiscard]] const Path& path() const { return file_.path(); }

  std::size_t append(ByteView bytes) override;

  /// Moves the accessors and meshes so far out of `json()` and to disk, since a long bake has many.
  void spool_lists();

  /// Returns the files, closed, with the one that refers to the other last.
  std::vector<OutputFile> finish();

 private:
  void write_json(OutputFile& text);

  OutputFile file_;
  OutputFile binary_;  ///< The buffer's own file, or the spool for a GLB's binary chunk.
  std::map<std::string, OutputFile> lists_;
};

}  // namespace clothbake::gltf
