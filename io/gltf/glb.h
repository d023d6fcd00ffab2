// Reads and writes GLB, the binary container of glTF: a header, a JSON chunk and a data chunk.
#pragma once

#include <optional>

#include "io/files/output.h"

namespace clothbake::gltf {

/// The size limit in bytes; the header stores the length in 32 bits.
constexpr std::size_t kLargestGlb = 0xFFFF'FFFF;

struct Chunks {
  ByteView json;
  std::optional<ByteView> binary;
};

inline bool is_glb(ByteView file) { return file.starts_with("glTF"); }

/// Returns views of the chunks in `file`. Throws if it is cut off, is not version 2 or has no JSON.
Chunks split_glb(ByteView file);

/// Throws if `size` bytes is too large for the GLB being written at `path`.
void require_glb_size(const Path& path, std::size_t size);

/// Writes a GLB to `file` from the contents of `json` and `binary`. The size of `binary` must be a
/// multiple of four.
void write_glb(OutputFile& json, OutputFile& binary, OutputFile& file);

}  // namespace clothbake::gltf
