// Playing a glTF that was just written, by the same reader and skinning as any input.
#pragma once

#include "io/proof.h"

namespace clothbake::gltf {

/// Where a file has what a recording has.
struct Cast {
  /// For each mesh, the file's nodes that stand for it. Of several, one is shown at a time.
  std::vector<std::vector<std::size_t>> nodes;
  std::vector<std::size_t> animations;  ///< For each take. Empty for a still file.
  bool keeps_times = false;             ///< Whether takes run in their clips' time, and not from 0.
  std::vector<std::vector<Index>> orders;  ///< As `prove` takes them.
};

/// `files` are a GLB, or a buffer and its glTF; closed, but not yet published.
Scene read_back(std::span<OutputFile> files);

/// Does `prove` with them.
void prove_gltf(const SinkRequest& request, std::span<OutputFile> files, const Cast& cast,
                Recording& simulated, double tolerance, Warnings& warnings);

}  // namespace clothbake::gltf
