// Verifies a glTF that was just written, by playing it with the same reader and skinning as any
// input and comparing it with the simulated frames.
#pragma once

#include "io/sinks/verify.h"

namespace clothbake::gltf {

/// Says which nodes and animations of a written file hold the meshes and takes of a frame spool.
struct NodeMapping {
  /// For each mesh, the file's nodes that stand for it. Of several, one is shown at a time.
  std::vector<std::vector<std::size_t>> nodes;
  /// For each take, its animation's index. Empty for a file with no animation.
  std::vector<std::size_t> animations;
  bool keeps_times = false;  ///< True if takes play at their clips' own times, and not from 0.
  /// For each mesh, the vertex order of the spooled rows, as `verify_frames` takes it.
  std::vector<std::vector<Index>> orders;
  /// For each mesh, what each frame's spooled row lacks of its place. Any of these may be empty.
  std::vector<std::span<const Vec3>> travels;
};

/// Reads a written glTF as a scene. `files` are a GLB, or a buffer and then its .gltf, closed but
/// not yet published.
Scene read_back(std::span<OutputFile> files);

/// Reads `files` back and checks them against `simulated` with `verify_frames`. `tolerance` is in
/// the scene's units. A file past the size limits for an input only gives a warning.
void verify_gltf(const ExportContext& context, std::span<OutputFile> files,
                 const NodeMapping& node_mapping, FrameSpool& simulated, double tolerance,
                 Warnings& warnings);

}  // namespace clothbake::gltf
