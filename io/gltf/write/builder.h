// Writes a .gltf or .glb file to disk, streaming its data so that a long bake need not fit in
// memory.
#pragma once

#include <vector>

#include "io/files/output.h"
#include "io/gltf/write/assembler.h"

namespace clothbake::gltf {

/// An `Assembler` whose buffer goes straight to disk.
class Builder : public Assembler {
 public:
  /// Starts a file at `path`, whose extension chooses between .gltf and .glb.
  explicit Builder(const Path& path);

  [[nodiscard]] const Path& path() const { return file_.path(); }

  std::size_t append(ByteView bytes) override;

  /// Moves the accessors and meshes added so far out of `json()` and onto disk, since a long bake
  /// has many.
  void spool_lists();

  /// Completes the output and returns its files, closed: a GLB, or a buffer and then its .gltf.
  std::vector<OutputFile> finish();

 private:
  void write_json(OutputFile& text);

  OutputFile file_;
  OutputFile binary_;  ///< The buffer's own file, or the spool for a GLB's binary chunk.
  std::map<std::string, OutputFile> lists_;
};

}  // namespace clothbake::gltf
