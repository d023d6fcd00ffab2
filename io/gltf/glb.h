// The binary container of glTF: a header, a chunk of JSON and a chunk of data.
#pragma once

#include <optional>

#include "io/files/output.h"

namespace clothbake::gltf {

constexpr std::size_t kLargestGlb = 0xFFFF'FFFF;  ///< Bytes: its header counts them in 32 bits.

struct Chunks {
  ByteView json;
  std::optional<ByteView> binary;
};

inline bool is_glb(ByteView file) { return file.starts_with("glTF"); }

Chunks split_glb(ByteView file);

/// Refuses a GLB at `path` that has grown to `size` bytes, if that is too large.
void require_glb_size(const Path& path, std::size_t size);

/// `binary` must have a multiple of four bytes.
void write_glb(OutputFile& json, OutputFile& binary, OutputFile& file);

}  // namespace clothbake::gltf
